package dev.stepnet.io.prose;

import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Says which points a region holds: by inequalities where those are short, and otherwise by named neurons. */
final class Rules {
    private final Network network;
    private final Inputs inputs;
    private final String prefix;
    private final boolean inline;
    private final ThresholdIndex walls;

    Rules(SavedModel model) {
        this.network = model.network();
        this.inputs = new Inputs(model);
        this.walls = new ThresholdIndex(
                network.layers().isEmpty() ? List.of() : network.layers().get(0));
        this.prefix = freePrefix(network.inputs());
        this.inline = network.layers().isEmpty()
                || (network.layers().size() == 1 && isShort(network.layers().get(0)));
    }

    private boolean isShort(List<Affine> layer) {
        List<Affine> reading =
                layer.stream().filter(neuron -> !neuron.weights().isEmpty()).toList();
        return layer.stream().allMatch(inputs::isSimple)
                || (reading.size() == 1
                        && !RuleCondition.firing(inputs, reading.get(0)).isLong());
    }

    /** Neurons are h0, h1, ..., unless a column has such a name. */
    private static String freePrefix(List<String> inputs) {
        List<String> taken = inputs.stream()
                .filter(name -> name.matches("h+[0-9][0-9_]*"))
                .map(name -> name.replaceAll("[0-9_]", ""))
                .toList();
        String prefix = "h";
        while (taken.contains(prefix)) {
            prefix += "h";
        }
        return prefix;
    }

    /** Whether {@link #rule} can be read without the {@link #definitions}. */
    boolean isInline() {
        return inline;
    }

    /** A formula for each neuron. */
    List<Formula> definitions() {
        List<Formula> lines = new ArrayList<>();
        for (int layer = 0; layer < network.layers().size(); layer++) {
            List<String> names = neurons(layer);
            List<String> below = layer == 0 ? List.of() : neurons(layer - 1);
            for (int j = 0; j < names.size(); j++) {
                Affine neuron = network.layers().get(layer).get(j);
                Formula firing =
                        layer == 0 ? RuleCondition.firing(inputs, neuron) : Formulas.inequality(neuron, true, below);
                lines.add(firing.after(names.get(j) + ":"));
            }
        }
        return lines;
    }

    /** The formulas of these neurons of the last layer, and of all that they read. */
    List<Formula> definitions(List<Integer> last) {
        if (last.isEmpty()) {
            return List.of();
        }
        List<Formula> all = definitions();
        BitSet wanted = new BitSet();
        int first = all.size();
        List<Integer> neurons = last;
        for (int layer = network.layers().size() - 1; layer >= 0; layer--) {
            first -= network.layers().get(layer).size();
            for (int j : neurons) {
                wanted.set(first + j);
            }
            neurons = neurons.stream()
                    .map(network.layers().get(layer)::get)
                    .flatMap(neuron -> neuron.weights().keySet().stream())
                    .distinct()
                    .toList();
        }
        return wanted.stream().mapToObj(all::get).toList();
    }

    private List<String> neurons(int layer) {
        String stem = network.layers().size() == 1 ? prefix : prefix + (layer + 1) + "_";
        return IntStream.range(0, network.layers().get(layer).size())
                .mapToObj(j -> stem + j)
                .toList();
    }

    List<String> lastNeurons() {
        return network.layers().isEmpty() ? List.of() : neurons(network.layers().size() - 1);
    }

    String rule(BitSet pattern) {
        if (!inline) {
            List<String> names = lastNeurons();
            return IntStream.range(0, names.size())
                    .mapToObj(j -> (pattern.get(j) ? "" : "not ") + names.get(j))
                    .collect(Collectors.joining(" and "));
        }
        return condition(pattern).text();
    }

    /** False if the region is plainly empty. */
    boolean isPossible(BitSet pattern) {
        return !inline || !condition(pattern).isImpossible();
    }

    private RuleCondition condition(BitSet pattern) {
        RuleCondition condition = new RuleCondition(inputs);
        walls.binding(pattern)
                .forEach(j -> condition.and(network.layers().get(0).get(j), pattern.get(j)));
        return condition;
    }
}
