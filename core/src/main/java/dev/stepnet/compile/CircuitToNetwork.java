package dev.stepnet.compile;

import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Lays out a circuit of depth two at most, made of steps and gates, as a network. */
final class CircuitToNetwork {
    private static final BigFraction HALF = BigFraction.of(1, 2);

    private CircuitToNetwork() {}

    /** The neurons that {@link #network} would have. */
    static long size(Circuit circuit) {
        return circuit.forms().size()
                + (circuit.depth() < 2 ? 0L : circuit.output().terms().size());
    }

    static Network network(Circuit circuit, List<String> inputs, List<String> labels) {
        List<Affine> first = new ArrayList<>();
        int[] place = new int[circuit.extent()];
        for (int index : circuit.live()) {
            if (circuit.node(index) instanceof CircuitNode.Step step) {
                place[index] = first.size();
                first.add(readable(step.form()));
            }
        }
        Map<Integer, Affine> terms = new TreeMap<>(circuit.output().terms());
        List<List<Affine>> layers = switch (circuit.depth()) {
            case 0 -> List.of();
            case 1 -> List.of(first);
            default ->
                List.of(
                        first,
                        terms.keySet().stream()
                                .map(index -> upper(circuit.node(index), index, place))
                                .toList());
        };
        return Network.of(inputs, layers, circuit.output().base(), List.copyOf(terms.values()), labels);
    }

    /** A gate's neuron, or one that passes a step on. The half keeps the sum away from 0 in any arithmetic. */
    private static Affine upper(CircuitNode node, int index, int[] place) {
        if (!(node instanceof CircuitNode.Gate gate)) {
            return Affine.of(Map.of(place[index], BigFraction.ONE), HALF.negate());
        }
        Map<Integer, BigFraction> weights = new TreeMap<>();
        BigInteger bias = gate.threshold.negate();
        for (int i = 0; i < gate.literals.length; i++) {
            boolean negated = CircuitNode.isNegated(gate.literals[i]);
            BigInteger weight = gate.weight(i);
            weights.put(place[gate.literals[i] >> 1], BigFraction.of(negated ? weight.negate() : weight));
            bias = negated ? bias.add(weight) : bias;
        }
        return Affine.of(weights, HALF.add(bias));
    }

    /** A form in decimals: as a threshold on its one input, or as it was given, or else in whole numbers. */
    static Affine readable(Hyperplane form) {
        Affine given = form.affine();
        Affine preferred = given.weights().size() == 1
                ? given.times(form.leadingWeight().abs().reciprocal())
                : given;
        return Stream.of(preferred, given)
                .filter(CircuitToNetwork::isDecimal)
                .findFirst()
                .orElseGet(form::inIntegers);
    }

    private static boolean isDecimal(Affine function) {
        return Stream.concat(Stream.of(function.bias()), function.weights().values().stream())
                .allMatch(value -> Fractions.exactDecimal(value).isPresent());
    }
}
