package dev.stepnet.io.prose;

import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;

/** Where some neurons of the first layer each fire or do not, with what they say of one column gathered. */
final class RuleCondition {

    private final Inputs inputs;
    private final List<String> oblique = new ArrayList<>();
    private final Map<Integer, Interval> intervals = new TreeMap<>();

    /** The levels that remain, by column. */
    private final Map<String, List<String>> levels = new TreeMap<>();

    private boolean impossible;

    RuleCondition(Inputs inputs) {
        this.inputs = inputs;
    }

    RuleCondition and(Affine neuron, boolean fires) {
        Optional<String> category = inputs.category(neuron);
        if (neuron.weights().isEmpty()) {
            impossible |= (neuron.bias().signum() > 0) != fires;
        } else if (category.isPresent()) {
            levels.computeIfAbsent(category.get(), column -> new ArrayList<>(inputs.levels(column)))
                    .removeIf(level -> firesOn(neuron, level) != fires);
        } else if (neuron.weights().size() == 1) {
            intervals
                    .computeIfAbsent(
                            neuron.weights().firstKey(),
                            input -> new Interval(inputs.time(input).orElse(null)))
                    .restrict(neuron, fires);
        } else {
            oblique.add(Formulas.inequality(neuron, fires, inputs.terms()));
        }
        return this;
    }

    private boolean firesOn(Affine neuron, String level) {
        BigFraction sum = neuron.apply(input ->
                inputs.indicator(input).orElseThrow().level().equals(level) ? BigFraction.ONE : BigFraction.ZERO);
        return sum.signum() > 0;
    }

    boolean isImpossible() {
        return impossible
                || intervals.values().stream().anyMatch(Interval::isEmpty)
                || levels.values().stream().anyMatch(List::isEmpty);
    }

    String text() {
        if (isImpossible()) {
            return "never";
        }
        List<String> parts = new ArrayList<>(oblique);
        levels.forEach((column, remaining) -> membership(column, remaining).ifPresent(parts::add));
        intervals.forEach((input, interval) ->
                parts.add(interval.text(inputs.name(input), inputs.terms().get(input))));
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
