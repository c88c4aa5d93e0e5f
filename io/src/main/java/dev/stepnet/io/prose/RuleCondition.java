package dev.stepnet.io.prose;

import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;

/** Where some neurons of the first layer each fire or do not, with what they say of one column gathered. */
final class RuleCondition {

    private final Inputs inputs;
    private final List<String> oblique = new ArrayList<>();
    private final Map<Integer, Interval> intervals = new TreeMap<>();

    /** The levels that remain, by column. */
    private final Map<String, List<String>> levels = new TreeMap<>();

    /** Whether a column of numbers or dates must be missing or must not, where that is said. */
    private final Map<String, Boolean> missing = new TreeMap<>();

    /** The inputs whose interval leaves out the value that a missing one counts as. */
    private final Set<Integer> withoutFill = new HashSet<>();

    private boolean impossible;

    RuleCondition(Inputs inputs) {
        this.inputs = inputs;
    }

    /** Where one neuron fires. */
    static Formula firing(Inputs inputs, Affine neuron) {
        return inputs.isSimple(neuron)
                ? Formula.of(new RuleCondition(inputs).and(neuron, true).text())
                : Formulas.inequality(neuron, true, inputs.terms());
    }

    RuleCondition and(Affine neuron, boolean fires) {
        Optional<String> category = inputs.category(neuron);
        if (neuron.weights().isEmpty()) {
            impossible |= (neuron.bias().signum() > 0) != fires;
        } else if (category.isPresent()) {
            levels.computeIfAbsent(category.get(), column -> new ArrayList<>(inputs.levels(column)))
                    .removeIf(level -> firesOn(neuron, level) != fires);
        } else if (neuron.weights().size() == 1
                && inputs.missingIndicator(neuron.weights().firstKey()).isPresent()) {
            restrictMissing(neuron, fires);
        } else if (neuron.weights().size() == 1) {
            int read = neuron.weights().firstKey();
            inputs.inGaps(read).filter(fill -> firesAt(neuron, fill) != fires).ifPresent(fill -> withoutFill.add(read));
            intervals
                    .computeIfAbsent(neuron.weights().firstKey(), input -> new Interval(inputs, input))
                    .restrict(neuron, fires);
        } else {
            oblique.add(Formulas.inequality(neuron, fires, inputs.terms()).toString());
        }
        return this;
    }

    private static boolean firesAt(Affine neuron, BigFraction value) {
        return neuron.apply(input -> value).signum() > 0;
    }

    private void restrictMissing(Affine neuron, boolean fires) {
        boolean ifMissing = firesAt(neuron, BigFraction.ONE) == fires;
        if (ifMissing == (firesAt(neuron, BigFraction.ZERO) == fires)) {
            impossible |= !ifMissing;
        } else {
            impossible |= missing.computeIfAbsent(inputs.column(neuron.weights().firstKey()), column -> ifMissing)
                    != ifMissing;
        }
    }

    private boolean mustBeMissing(int input) {
        return missing.getOrDefault(inputs.column(input), false);
    }

    /** Where a comparison holds for the fill of a column with gaps, the rule says whether it takes the gaps in. */
    private List<String> numericParts() {
        List<String> parts = new ArrayList<>();
        Map<String, Boolean> unsaid = new TreeMap<>(missing);
        intervals.forEach((input, interval) -> {
            if (!mustBeMissing(input)) {
                String text = interval.text();
                boolean holdsFill = inputs.inGaps(input).isPresent() && !withoutFill.contains(input);
                if (!holdsFill) {
                    unsaid.remove(inputs.column(input));
                }
                parts.add(holdsFill && !missing.containsKey(inputs.column(input)) ? "(" + text + " or missing)" : text);
            }
        });
        unsaid.forEach((column, must) -> parts.add(Formulas.name(column) + (must ? " is missing" : " is not missing")));
        return parts;
    }

    private boolean firesOn(Affine neuron, String level) {
        BigFraction sum = neuron.apply(input ->
                inputs.indicator(input).orElseThrow().level().equals(level) ? BigFraction.ONE : BigFraction.ZERO);
        return sum.signum() > 0;
    }

    boolean isImpossible() {
        return impossible
                || withoutFill.stream().anyMatch(this::mustBeMissing)
                || intervals.values().stream().anyMatch(Interval::isEmpty)
                || levels.values().stream().anyMatch(List::isEmpty);
    }

    String text() {
        if (isImpossible()) {
            return "never";
        }
        List<String> parts = new ArrayList<>(oblique);
        levels.forEach((column, remaining) -> membership(column, remaining).ifPresent(parts::add));
        parts.addAll(numericParts());
        return parts.isEmpty() ? "always" : String.join(" and ", parts);
    }

    /** Names the shorter side. The two say the same, since a level that training did not see is in no region. */
    private Optional<String> membership(String column, List<String> remaining) {
        List<String> others = new ArrayList<>(inputs.levels(column));
        others.removeAll(remaining);
        if (others.isEmpty()) {
            return Optional.empty();
        }
        boolean negated = others.size() < remaining.size();
        List<String> named =
                (negated ? others : remaining).stream().map(Inputs::level).toList();
        String relation = named.size() == 1
                ? (negated ? "not " : "") + named.get(0)
                : (negated ? "none" : "one") + " of (" + String.join(", ", named) + ")";
        return Optional.of(Formulas.name(column) + " is " + relation);
    }
}
