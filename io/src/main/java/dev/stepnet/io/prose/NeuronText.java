package dev.stepnet.io.prose;

import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** Says where a neuron of the last layer fires, as a few alternatives in the table's own terms. */
final class NeuronText {
    private static final int MOST_WEIGHTS = 6;
    private static final int MOST_ALTERNATIVES = 3;

    /** That a function of the inputs is above 0, or that it is not. */
    private record Literal(Affine neuron, boolean fires) {}

    private final List<List<Affine>> layers;
    private final Inputs inputs;

    NeuronText(SavedModel model) {
        this.layers = model.network().layers();
        this.inputs = new Inputs(model);
    }

    /** The neuron fires where any of these holds. Empty if that would take many, or long ones. */
    Optional<List<String>> alternatives(int j) {
        Affine neuron = layers.get(layers.size() - 1).get(j);
        if (layers.size() > 2 || neuron.weights().size() > MOST_WEIGHTS) {
            return Optional.empty();
        }
        List<String> texts = (layers.size() == 1 ? cases(neuron) : implicants(neuron))
                .stream()
                        .map(this::condition)
                        .filter(condition -> !condition.isImpossible())
                        .map(RuleCondition::text)
                        .distinct()
                        .toList();
        return texts.size() > MOST_ALTERNATIVES
                ? Optional.empty()
                : Optional.of(texts.isEmpty() ? List.of("never") : texts);
    }

    private RuleCondition condition(List<Literal> literals) {
        RuleCondition condition = new RuleCondition(inputs);
        literals.forEach(literal -> condition.and(literal.neuron(), literal.fires()));
        return condition;
    }

    /** An indicator beside one other input only moves that input's threshold, which is plainer than their sum. */
    private List<List<Literal>> cases(Affine neuron) {
        Optional<Integer> indicator = neuron.weights().keySet().stream()
                .filter(input -> inputs.indicator(input).isPresent()
                        || inputs.missingIndicator(input).isPresent())
                .findFirst();
        if (neuron.weights().size() != 2 || indicator.isEmpty() || inputs.isSimple(neuron)) {
            return List.of(List.of(new Literal(neuron, true)));
        }
        Map<Integer, BigFraction> others = new HashMap<>(neuron.weights());
        BigFraction weight = Objects.requireNonNull(others.remove(indicator.get()));
        Affine without = Affine.of(others, neuron.bias());
        Affine with = without.plus(Affine.constant(weight));
        boolean helps = weight.signum() > 0;
        Literal favourable = new Literal(Affine.of(Map.of(indicator.get(), BigFraction.ONE), BigFraction.ZERO), helps);
        return List.of(
                List.of(new Literal(helps ? without : with, true)),
                List.of(favourable, new Literal(helps ? with : without, true)));
    }

    /**
     * A neuron of the second layer gains from each neuron below that has the state of its weight's sign. So it fires
     * exactly where all of some minimal set of them have those states.
     */
    private List<List<Literal>> implicants(Affine neuron) {
        List<Map.Entry<Integer, BigFraction>> weights =
                List.copyOf(neuron.weights().entrySet());
        boolean[] suffices = new boolean[1 << weights.size()];
        List<List<Literal>> minimal = new ArrayList<>();
        for (int set = 0; set < suffices.length; set++) {
            BigFraction sum = neuron.bias();
            List<Literal> literals = new ArrayList<>();
            boolean hasSpare = false;
            for (int k = 0; k < weights.size(); k++) {
                boolean member = (set >> k & 1) == 1;
                boolean positive = weights.get(k).getValue().signum() > 0;
                sum = member == positive ? sum.add(weights.get(k).getValue()) : sum;
                if (member) {
                    literals.add(new Literal(layers.get(0).get(weights.get(k).getKey()), positive));
                    hasSpare |= suffices[set ^ (1 << k)];
                }
            }
            suffices[set] = sum.signum() > 0;
            if (suffices[set] && !hasSpare) {
                minimal.add(literals);
            }
        }
        return minimal;
    }
}
