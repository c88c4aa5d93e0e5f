package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.Head;
import dev.stepnet.network.Affine;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A gate that never turns from the second label to the first when one more neuron fires. The complement of a neuron is a
 * neuron on the same columns, so every gate can be made one. The neurons with most say come first.
 *
 * @param terms the least sets of firing neurons that give the second label, as bits
 * @param twins the neurons that can be exchanged with the one before, as bits
 */
record MonotoneGate(Affine gate, int[] terms, int twins) {
    /**
     * Those of the heads' gates that depend on every neuron. Any other is one of these with some neurons always firing, as
     * "f and x" is a gate for every gate f.
     */
    static List<MonotoneGate> of(List<Head> heads, int width) {
        return heads.stream()
                .map(head -> of(Objects.requireNonNull(head.gate()), width))
                .filter(gate -> Arrays.stream(gate.terms).reduce(0, (a, b) -> a | b) == (1 << width) - 1)
                .toList();
    }

    private static MonotoneGate of(Affine any, int width) {
        BigFraction bias = any.weights().values().stream()
                .filter(weight -> weight.signum() < 0)
                .reduce(any.bias(), BigFraction::add);
        List<BigFraction> weights = IntStream.range(0, width)
                .mapToObj(j -> any.weights().getOrDefault(j, BigFraction.ZERO).abs())
                .sorted(Comparator.reverseOrder())
                .toList();
        IntPredicate passes = pattern -> IntStream.range(0, width)
                        .filter(j -> (pattern >> j & 1) != 0)
                        .mapToObj(weights::get)
                        .reduce(bias, BigFraction::add)
                        .signum()
                > 0;
        int[] terms = IntStream.range(0, 1 << width)
                .filter(passes)
                .filter(pattern -> IntStream.range(0, width)
                        .noneMatch(j -> (pattern >> j & 1) != 0 && passes.test(pattern ^ 1 << j)))
                .toArray();
        int twins = IntStream.range(1, width)
                .filter(j -> IntStream.range(0, 1 << width)
                        .filter(pattern -> (pattern >> (j - 1) & 3) == 1)
                        .allMatch(pattern -> passes.test(pattern) == passes.test(pattern ^ 3 << (j - 1))))
                .map(j -> 1 << j)
                .sum();
        return new MonotoneGate(
                Affine.of(IntStream.range(0, width).boxed().collect(Collectors.toMap(j -> j, weights::get)), bias),
                terms,
                twins);
    }

    /** The gates with their neurons in every order, by their truth tables, which have a bit for each pattern of firing. */
    static Map<Integer, Affine> inEveryOrder(List<MonotoneGate> gates, int width) {
        Map<Integer, Affine> all = new HashMap<>();
        for (MonotoneGate gate : gates) {
            gate.addOrders(new int[width], 0, 0, all);
        }
        return all;
    }

    private void addOrders(int[] places, int neuron, int taken, Map<Integer, Affine> all) {
        int width = places.length;
        if (neuron == width) {
            Affine moved = Affine.of(
                    gate.weights().entrySet().stream()
                            .collect(Collectors.toMap(entry -> places[entry.getKey()], Map.Entry::getValue)),
                    gate.bias());
            int truthTable = IntStream.range(0, 1 << width)
                    .filter(pattern ->
                            moved.apply(j -> BigFraction.of(pattern >> j & 1)).signum() > 0)
                    .map(pattern -> 1 << pattern)
                    .sum();
            all.putIfAbsent(truthTable, moved);
        }
        for (int place = 0; place < width; place++) {
            if ((taken >> place & 1) == 0) {
                places[neuron] = place;
                addOrders(places, neuron + 1, taken | 1 << place, all);
            }
        }
    }

    boolean followsTwin(int neuron) {
        return (twins >> neuron & 1) != 0;
    }
}
