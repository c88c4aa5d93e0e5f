package dev.stepnet.io.export;

import dev.stepnet.network.Affine;
import java.util.Collection;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** Lowers neurons, exactly wherever doubles allow it. */
record NeuronLowering(Accuracy accuracy) {
    /** Inputs beyond this get no prediction. It is short of the greatest double, which not every parser reads. */
    static final double MAX_INPUT = 1e308;

    private static final BigFraction MAX_THRESHOLD = Numerics.decimal(MAX_INPUT);

    /** A short sum that keeps this share of its terms keeps its sign. */
    private static final double CLEAR_OF_ZERO = 1e-12;

    /** A neuron that reads the inputs, each of which stands for its shortest decimal. */
    Neuron overInputs(Affine neuron) {
        return switch (neuron.weights().size()) {
            case 0 -> Neuron.constant(neuron.bias().signum() > 0);
            case 1 -> alongAxis(neuron);
            default -> tolerant(neuron);
        };
    }

    /**
     * Shortest decimals rise with their doubles. So a double stands for more than t exactly if it is above the last
     * double that does not, and the comparison needs no arithmetic.
     */
    private static Neuron alongAxis(Affine neuron) {
        int input = neuron.weights().firstKey();
        BigFraction weight = neuron.weights().values().iterator().next();
        BigFraction threshold = neuron.bias().negate().divide(weight.abs());
        if (threshold.abs().compareTo(MAX_THRESHOLD) > 0) {
            return Neuron.constant(threshold.signum() < 0);
        }
        double last = Math.nextUp(threshold.doubleValue());
        while (Numerics.decimal(last).compareTo(threshold) > 0) {
            last = Math.nextDown(last);
        }
        return new Neuron(new DoubleAffine(List.of(new DoubleAffine.Term(input, weight.signum())), -last), 0);
    }

    /** A neuron that reads zeros and ones. A whole sum is above t exactly if it is above floor(t). */
    Neuron overNeurons(Affine neuron) {
        Collection<BigFraction> weights = neuron.weights().values();
        BigFraction size = Numerics.size(weights);
        if (neuron.bias().abs().compareTo(size) > 0) {
            return Neuron.constant(neuron.bias().signum() > 0);
        }
        BigFraction scale = Numerics.grain(weights).reciprocal();
        if (size.multiply(scale).compareTo(Numerics.EXACT_TOTAL) <= 0) {
            Affine whole = neuron.times(scale);
            BigFraction bias = Numerics.floor(whole.bias().negate()).negate();
            return new Neuron(DoubleAffine.of(Affine.of(whole.weights(), bias), Numerics::round), 0);
        }
        DoubleAffine sum = balanced(neuron);
        return Numerics.mayCancel(sum, CLEAR_OF_ZERO) ? tolerant(neuron) : new Neuron(sum, 0);
    }

    private Neuron tolerant(Affine neuron) {
        Collection<BigFraction> weights = neuron.weights().values();
        return new Neuron(
                balanced(neuron), accuracy.tolerance(weights.size(), Numerics.numbers(neuron), Numerics.size(weights)));
    }

    private static DoubleAffine balanced(Affine neuron) {
        return DoubleAffine.of(neuron.times(Numerics.balance(Numerics.numbers(neuron))), Numerics::round);
    }
}
