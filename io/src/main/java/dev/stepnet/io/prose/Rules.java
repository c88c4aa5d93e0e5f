package dev.stepnet.io.prose;

import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Says which points a region holds: by inequalities where those are short, and otherwise by named neurons. */
final class Rules {
    private final Network network;
    private final List<String> columns;
    private final String prefix;
    private final boolean inline;

    Rules(Network network) {
        this.network = network;
        this.columns = Formulas.names(network.inputs());
        this.prefix = freePrefix(network.inputs());
        this.inline = network.layers().isEmpty()
                || (network.layers().size() == 1 && isShort(network.layers().get(0)));
    }

    private static boolean isShort(List<Affine> layer) {
        List<Integer> sizes = layer.stream()
                .map(neuron -> neuron.weights().size())
                .filter(size -> size > 0)
                .toList();
        return sizes.size() <= 1 || sizes.stream().allMatch(size -> size == 1);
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

    /** A line for each neuron. */
    List<String> definitions() {
        List<String> lines = new ArrayList<>();
        List<String> below = columns;
        for (int layer = 0; layer < network.layers().size(); layer++) {
            List<String> names = neurons(layer);
            for (int j = 0; j < names.size(); j++) {
                lines.add(names.get(j) + ": "
                        + Formulas.inequality(network.layers().get(layer).get(j), true, below));
            }
            below = names;
        }
        return lines;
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
        List<String> conditions = new ArrayList<>();
        Map<Integer, Interval> intervals = new TreeMap<>();
        List<String> names = lastNeurons();
        for (int j = 0; j < names.size(); j++) {
            Affine neuron = network.layers().get(network.layers().size() - 1).get(j);
            if (!inline) {
                conditions.add((pattern.get(j) ? "" : "not ") + names.get(j));
            } else if (neuron.weights().size() == 1) {
                intervals
                        .computeIfAbsent(neuron.weights().firstKey(), column -> new Interval())
                        .restrict(neuron, pattern.get(j));
            } else if (!neuron.weights().isEmpty()) {
                conditions.add(Formulas.inequality(neuron, pattern.get(j), columns));
            }
        }
        intervals.forEach((column, interval) -> conditions.add(interval.text(columns.get(column))));
        return conditions.isEmpty() ? "always" : String.join(" and ", conditions);
    }
}
