package dev.stepnet.compile;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** Brings a threshold gate to a normal form, in which its usual spellings are equal and a conjunction shows as one. */
final class GateNormaliser {
    private final int[] literals;
    private final List<BigInteger> weights = new ArrayList<>();
    private BigInteger threshold;

    /** Merges the weights of each node, and makes them positive, as w h = w - w (1 - h). */
    GateNormaliser(int[] given, IntFunction<BigInteger> weightOf, BigInteger least) {
        threshold = least;
        Map<Integer, BigInteger> byNode = new TreeMap<>();
        for (int i = 0; i < given.length; i++) {
            BigInteger weight = weightOf.apply(i);
            if (CircuitNode.isNegated(given[i])) {
                threshold = threshold.subtract(weight);
                weight = weight.negate();
            }
            if (given[i] >= 0) {
                byNode.merge(given[i] >> 1, weight, BigInteger::add);
            }
        }
        byNode.values().removeIf(weight -> weight.signum() == 0);
        literals = new int[byNode.size()];
        byNode.forEach((node, weight) -> {
            literals[weights.size()] = weight.signum() > 0 ? 2 * node : CircuitNode.not(2 * node);
            weights.add(weight.abs());
            threshold = threshold.subtract(weight.min(BigInteger.ZERO));
        });
    }

    int literalIn(CircuitBuilder builder) {
        if (threshold.signum() <= 0 || total().compareTo(threshold) < 0) {
            return CircuitNode.constant(threshold.signum() <= 0);
        }
        reduce();
        // The gate is silent where the literals that fail reach this. The smaller of the two thresholds is kept.
        BigInteger opposite = total().subtract(threshold).add(BigInteger.ONE);
        int order = opposite.compareTo(threshold);
        boolean turned = order < 0 || (order == 0 && CircuitNode.isNegated(literals[0]));
        if (turned) {
            Arrays.setAll(literals, i -> CircuitNode.not(literals[i]));
            threshold = opposite;
            reduce();
        }
        int literal = threshold.equals(BigInteger.ONE)
                ? CircuitNode.not(builder.all(
                        Arrays.stream(literals).map(CircuitNode::not).toArray()))
                : builder.literal(new CircuitNode.Gate(literals, weights, threshold));
        return turned ? CircuitNode.not(literal) : literal;
    }

    private BigInteger total() {
        return weights.stream().reduce(BigInteger.ZERO, BigInteger::add);
    }

    /** A weight above the threshold does no more than the threshold, and sums come in steps of the common factor. */
    private void reduce() {
        weights.replaceAll(threshold::min);
        BigInteger common = BigInteger.ZERO;
        for (int i = 0; i < weights.size() && !common.equals(BigInteger.ONE); i++) {
            common = common.gcd(weights.get(i));
        }
        BigInteger factor = common;
        weights.replaceAll(weight -> weight.divide(factor));
        threshold = threshold.add(factor).subtract(BigInteger.ONE).divide(factor);
    }
}
