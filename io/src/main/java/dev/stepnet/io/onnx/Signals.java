package dev.stepnet.io.onnx;

import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Affine;
import dev.stepnet.piecewise.Forest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The values in which a graph's cells are affine, numbered as they arise: the inputs, then ReLU units and sums of
 * trees. It also keeps the evaluation to a budget, since a small file can describe a great deal of arithmetic.
 */
final class Signals {
    private static final long MAX_WORK = 10_000_000;

    /** Below the 10,000 digits that a model file may hold. */
    private static final int MAX_BITS = 8_000;

    private record Votes(Ensemble ensemble, int target) {}

    private final List<String> inputs;
    private final Map<Integer, Affine> units = new LinkedHashMap<>();
    private final Map<Integer, Votes> sums = new HashMap<>();
    private final Map<Affine, Affine> verdicts = new HashMap<>();
    private final Consumer<String> onRounding;
    private long work;

    Signals(List<String> inputs, Consumer<String> onRounding) {
        this.inputs = inputs;
        this.onRounding = onRounding;
    }

    /** Takes a double for an irrational constant, and lets the user know. */
    BigFraction rounded(double value, String what) {
        onRounding.accept(what);
        return TensorDecoder.exact(value);
    }

    static Affine signal(int index) {
        return Affine.of(Map.of(index, BigFraction.ONE), BigFraction.ZERO);
    }

    private int count() {
        return inputs.size() + units.size() + sums.size();
    }

    void spend(long operations) {
        work += operations;
        if (work > MAX_WORK) {
            throw new BadInputException("the graph needs more than the limit of " + MAX_WORK + " operations on a row");
        }
    }

    /** The cell of a computed value, whose cost grows with the square of its numbers' lengths. */
    Symbol cell(Affine value) {
        long bits = bits(value.bias());
        for (BigFraction weight : value.weights().values()) {
            bits = Math.max(bits, bits(weight));
        }
        if (bits > MAX_BITS) {
            throw new BadInputException("its exact result is beyond the limit of " + MAX_BITS + " bits");
        }
        spend((1L + value.weights().size()) * (1 + bits * bits / 65_536));
        return value.weights().isEmpty() ? new Symbol.Constant(value.bias()) : new Symbol.Linear(value);
    }

    private static int bits(BigFraction value) {
        return Math.max(value.getNumerator().bitLength(), value.getDenominator().bitLength());
    }

    Affine relu(Affine value) {
        if (value.weights().isEmpty()) {
            return value.bias().signum() > 0 ? value : Affine.ZERO;
        }
        int index = count();
        units.put(index, value);
        return signal(index);
    }

    /** The sum of an ensemble's votes for one target. */
    Affine votes(Ensemble ensemble, int target) {
        int index = count();
        sums.put(index, new Votes(ensemble, target));
        return signal(index);
    }

    /** A cell's value, which may be the class that a lone tree picks: that is again a tree. */
    Affine number(Symbol cell) {
        if (!(cell instanceof Symbol.Choice choice
                && choice.first() instanceof Symbol.Constant first
                && choice.second() instanceof Symbol.Constant second
                && sums.keySet().containsAll(choice.score().weights().keySet()))) {
            return cell.affine();
        }
        return verdicts.computeIfAbsent(choice.score(), this::verdict)
                .times(second.value().subtract(first.value()))
                .plus(first.affine());
    }

    /** 1 where a score is above 0, and otherwise 0. */
    private Affine verdict(Affine score) {
        Map<Ensemble, BigFraction[]> factors = factors(score);
        if (factors.isEmpty()) {
            return Affine.constant(score.bias().signum() > 0 ? BigFraction.ONE : BigFraction.ZERO);
        }
        Map.Entry<Ensemble, BigFraction[]> only = factors.entrySet().iterator().next();
        if (factors.size() > 1 || only.getKey().size() != 1) {
            throw new BadInputException(
                    "it counts the labels of whole ensembles, which is no sum of trees; export one of the ensembles");
        }
        spend(only.getKey().nodes());
        return votes(only.getKey().verdicts(only.getValue(), score.bias()), 0);
    }

    /** The {@link Forest} or the ReLU network that computes a value. */
    Object function(Affine output, List<String> labels) {
        if (sums.isEmpty()) {
            return new Layering(inputs, units, this::spend).network(output, labels);
        }
        List<Forest.Tree> trees = new ArrayList<>();
        factors(output).forEach((ensemble, perTarget) -> trees.addAll(ensemble.trees(perTarget)));
        return Forest.of(inputs, trees, output.bias(), labels);
    }

    /** The factor of each target of each ensemble in a value. */
    private Map<Ensemble, BigFraction[]> factors(Affine value) {
        Map<Ensemble, BigFraction[]> factors = new LinkedHashMap<>();
        value.weights().forEach((signal, factor) -> {
            Votes votes = sums.get(signal);
            if (votes == null) {
                throw new BadInputException("the output mixes trees with linear or ReLU terms, such as a Relu or a"
                        + " Clip after them; export the trees by themselves");
            }
            factors.computeIfAbsent(votes.ensemble(), ensemble -> zeros())[votes.target()] = factor;
        });
        return factors;
    }

    private static BigFraction[] zeros() {
        BigFraction[] zeros = new BigFraction[Ensemble.MAX_TARGETS];
        Arrays.fill(zeros, BigFraction.ZERO);
        return zeros;
    }
}
