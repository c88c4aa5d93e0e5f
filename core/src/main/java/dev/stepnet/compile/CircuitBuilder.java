package dev.stepnet.compile;

import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** Builds a circuit. Constants are folded and equal nodes become one, so that what two functions share cancels. */
final class CircuitBuilder {
    private final List<CircuitNode> nodes = new ArrayList<>();
    private final Map<CircuitNode, Integer> known = new HashMap<>();
    private final Meter meter;

    CircuitBuilder(Meter meter) {
        this.meter = meter;
    }

    Circuit finish(Sum output) {
        return new Circuit(nodes, output);
    }

    int literal(CircuitNode node) {
        meter.spend(150);
        Integer index = known.putIfAbsent(node, nodes.size());
        if (index != null) {
            return 2 * index;
        }
        nodes.add(node);
        return 2 * nodes.size() - 2;
    }

    int step(Hyperplane form) {
        return literal(new CircuitNode.Step(form));
    }

    int inside(Halfspace halfspace) {
        int step = step(halfspace.form());
        return halfspace.fires() ? step : CircuitNode.not(step);
    }

    int inside(Collection<Halfspace> halfspaces) {
        return all(halfspaces.stream().mapToInt(this::inside).toArray());
    }

    /** Where all these literals hold. Takes over the array. */
    int all(int... literals) {
        meter.spend(20L * literals.length);
        // Sorting puts a literal next to its repeats and its complement, and the constants first.
        Arrays.sort(literals);
        int count = 0;
        int last = CircuitNode.ALWAYS;
        for (int literal : literals) {
            if (literal == CircuitNode.not(last)) {
                return CircuitNode.NEVER;
            }
            if (literal != last) {
                literals[count++] = literal;
                last = literal;
            }
        }
        return count < 2
                ? last
                : literal(new CircuitNode.Gate(Arrays.copyOf(literals, count), List.of(), BigInteger.valueOf(count)));
    }

    /** Where the weights, of either sign, of the literals that hold add up to at least the threshold. */
    private int gate(int[] literals, IntFunction<BigInteger> weights, BigInteger threshold) {
        meter.spend(8L * Meter.BIG * literals.length);
        return new GateNormaliser(literals, weights, threshold).literalIn(this);
    }

    /** Where a function of some literals is above 0. */
    private int neuron(Affine neuron, IntUnaryOperator below) {
        int[] literals =
                neuron.weights().keySet().stream().mapToInt(below::applyAsInt).toArray();
        BigFraction[] values = neuron.weights().values().toArray(new BigFraction[literals.length + 1]);
        values[literals.length] = neuron.bias();
        BigInteger[] whole = Fractions.numerators(Fractions.commonDenominator(values), values);
        return gate(literals, i -> whole[i], BigInteger.ONE.subtract(whole[literals.length]));
    }

    /** Where a sum is above 0. {@code steps} gives the literal of a form. */
    int sign(Sum sum, ToIntFunction<Hyperplane> steps) {
        if (sum.isPlain()) {
            Map<Integer, BigFraction> weights = new TreeMap<>();
            sum.terms().forEach((node, term) -> weights.put(node, term.bias()));
            return neuron(Affine.of(weights, sum.base().bias()), node -> 2 * node);
        }
        meter.spend(50L * Meter.BIG + 100L * sum.terms().size());
        return sum.terms().isEmpty() ? steps.applyAsInt(Hyperplane.of(sum.base())) : literal(new CircuitNode.Sign(sum));
    }

    /** A network's output. {@code rename} restates a function of its inputs in those of the circuit. */
    Sum output(Network network, UnaryOperator<Affine> rename) {
        int[] literals = new int[0];
        for (List<Affine> layer : network.layers()) {
            int[] below = literals;
            literals = layer.stream()
                    .mapToInt(neuron -> below.length == 0
                            ? sign(new Sum(rename.apply(neuron), Map.of()), this::step)
                            : neuron(neuron, j -> below[j]))
                    .toArray();
        }
        Sum.Builder sum = new Sum.Builder().add(CircuitNode.ALWAYS, rename.apply(network.base()));
        for (int j = 0; j < literals.length; j++) {
            sum.add(literals[j], rename.apply(network.terms().get(j)));
        }
        return sum.build();
    }

    /** Another circuit's output, with each of its steps replaced by the literal that {@code steps} gives. */
    Sum copy(Circuit from, ToIntFunction<Hyperplane> steps) {
        int[] copies = new int[from.extent()];
        for (int index : from.live()) {
            CircuitNode node = from.node(index);
            if (node instanceof CircuitNode.Step step) {
                copies[index] = steps.applyAsInt(step.form());
            } else if (node instanceof CircuitNode.Sign sign) {
                copies[index] = sign(copy(sign.sum(), copies), steps);
            } else if (node instanceof CircuitNode.Gate gate) {
                int[] literals = new int[gate.literals.length];
                Arrays.setAll(literals, i -> copies[gate.literals[i] >> 1] ^ (gate.literals[i] & 1));
                copies[index] = gate.isConjunction() ? all(literals) : gate(literals, gate::weight, gate.threshold);
            }
        }
        return copy(from.output(), copies);
    }

    private Sum copy(Sum sum, int[] copies) {
        Sum.Builder copy = new Sum.Builder().add(CircuitNode.ALWAYS, sum.base());
        sum.terms().forEach((node, term) -> {
            meter.spend(
                    CircuitNode.isNegated(copies[node])
                            ? 20L * Meter.BIG * (1 + term.weights().size())
                            : 60);
            copy.add(copies[node], term);
        });
        return copy.build();
    }
}
