package dev.stepnet.io.onnx;

import dev.stepnet.network.Affine;
import dev.stepnet.piecewise.ReluNetwork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Sorts ReLU units into layers, leaving out those that the output does not depend on. A value that skips a layer is
 * carried through it: a unit h as relu(h), since it is never negative, and an input x as relu(x) - relu(-x).
 */
final class Layering {
    private final List<String> inputs;
    private final Map<Integer, Affine> units;
    private final LongConsumer work;
    private final Map<Integer, Integer> depths = new HashMap<>();

    /** Each unit must come after those that it reads. */
    Layering(List<String> inputs, Map<Integer, Affine> units, LongConsumer work) {
        this.inputs = inputs;
        this.units = units;
        this.work = work;
        units.forEach((signal, unit) -> depths.put(signal, 1 + depth(unit)));
    }

    private int depth(Affine value) {
        return value.weights().keySet().stream().mapToInt(this::depth).max().orElse(0);
    }

    private int depth(int signal) {
        return depths.getOrDefault(signal, 0);
    }

    /** Works down from the output. Each layer holds what the one above reads, which is then renumbered to match. */
    ReluNetwork network(Affine output, List<String> labels) {
        List<List<Affine>> layers = new ArrayList<>();
        List<Affine> above = List.of(output);
        for (int depth = depth(output); depth > 0; depth--) {
            List<Affine> layer = new ArrayList<>();
            Map<Integer, Integer> places = new HashMap<>();
            for (int signal : reads(above)) {
                places.put(signal, layer.size());
                layer.add(depth(signal) == depth ? units.get(signal) : Signals.signal(signal));
                if (signal < inputs.size()) {
                    layer.add(Signals.signal(signal).negate());
                }
            }
            work.accept(layer.size());
            layers.add(above.stream().map(value -> renumbered(value, places)).toList());
            above = layer;
        }
        layers.add(above);
        Collections.reverse(layers);
        Affine last = layers.remove(layers.size() - 1).get(0);
        return ReluNetwork.of(inputs, layers, last, labels);
    }

    private static SortedSet<Integer> reads(List<Affine> values) {
        SortedSet<Integer> signals = new TreeSet<>();
        values.forEach(value -> signals.addAll(value.weights().keySet()));
        return signals;
    }

    private Affine renumbered(Affine value, Map<Integer, Integer> places) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        value.weights().forEach((signal, weight) -> {
            int place = places.getOrDefault(signal, -1);
            weights.put(place, weight);
            if (signal < inputs.size()) {
                weights.put(place + 1, weight.negate());
            }
        });
        return Affine.of(weights, value.bias());
    }
}
