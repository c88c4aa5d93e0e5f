package dev.stepnet.compile;

import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How a circuit of steps and gates changes across each of its hyperplanes, as functions of a point on it. */
final class Jumps {
    /** The law just above a hyperplane less the law on it, the same for just below, and the first less the second. */
    record Across(Circuit above, Circuit below, Circuit whole) {}

    private final Circuit circuit;
    private final Meter meter;
    private final Map<Integer, List<Integer>> readers = new HashMap<>();
    private final Map<Hyperplane, List<Integer>> steps = new HashMap<>();

    Jumps(Circuit circuit, Meter meter) {
        this.circuit = circuit;
        this.meter = meter;
        for (int index : circuit.live()) {
            CircuitNode node = circuit.node(index);
            node.forEachInput(input ->
                    readers.computeIfAbsent(input, key -> new ArrayList<>()).add(index));
            if (node instanceof CircuitNode.Step step) {
                steps.computeIfAbsent(step.form().rising(), key -> new ArrayList<>())
                        .add(index);
            }
        }
    }

    Across across(Hyperplane hyperplane) {
        Circuit part = circuit.withOutput(termsReading(hyperplane));
        CircuitBuilder builder = new CircuitBuilder(meter);
        Sum above = limit(part, hyperplane, 1, builder);
        Sum on = limit(part, hyperplane, 0, builder);
        Sum below = limit(part, hyperplane, -1, builder);
        return new Across(
                builder.finish(above.minus(on)), builder.finish(below.minus(on)), builder.finish(above.minus(below)));
    }

    /** The circuit with the hyperplane's steps set as they are where its form has this sign. */
    private static Sum limit(Circuit part, Hyperplane hyperplane, int sign, CircuitBuilder builder) {
        return builder.copy(
                part,
                form -> form.rising().equals(hyperplane)
                        ? CircuitNode.constant(sign == (form.isRising() ? 1 : -1))
                        : builder.step(form));
    }

    /** The other terms are the same on both sides and would cancel. */
    private Sum termsReading(Hyperplane hyperplane) {
        Sum.Builder sum = new Sum.Builder();
        BitSet seen = new BitSet();
        Deque<Integer> waiting = new ArrayDeque<>(steps.getOrDefault(hyperplane, List.of()));
        while (!waiting.isEmpty()) {
            int index = waiting.pop();
            if (!seen.get(index)) {
                seen.set(index);
                meter.spend(100);
                sum.add(2 * index, circuit.output().terms().getOrDefault(index, Affine.ZERO));
                waiting.addAll(readers.getOrDefault(index, List.of()));
            }
        }
        return sum.build();
    }
}
