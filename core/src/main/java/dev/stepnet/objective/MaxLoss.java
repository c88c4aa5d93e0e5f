package dev.stepnet.objective;

import dev.stepnet.network.Affine;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.OptionalDouble;
import org.apache.commons.numbers.fraction.BigFraction;

/** The largest weighted residual. In the local search, a high power stands in for it. */
final class MaxLoss extends LossFunction implements Surrogate {
    private static final int POWER = 8;

    MaxLoss() {
        super(1, Tolerance.FINE);
    }

    @Override
    BigFraction value(Problem problem, Affine law, int[] rows, Meter meter) {
        Residuals residuals = new Residuals(problem, law);
        return BigFraction.of(
                residuals.fold(rows, meter, (r, weight) -> r.abs().multiply(weight), BigInteger::max),
                residuals.denominator());
    }

    @Override
    public double value(double target, double output) {
        double r = target - output;
        return cube(r * r) * r * r;
    }

    @Override
    public void linearise(double target, double output, double[] into) {
        double r = target - output;
        into[0] = cube(r * r);
        into[1] = output + r / (POWER - 1);
    }

    private static double cube(double value) {
        return value * value * value;
    }

    @Override
    OutputSolver solver(Problem problem) {
        return new MinimaxSolver(problem);
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        return this;
    }

    /** Uniform noise. The largest error is no sum, so it is set against the mean weight. */
    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        return OptionalDouble.of(2 * log(mean.multiply(2L * rows)));
    }

    @Override
    public boolean takesLargest() {
        return true;
    }

    @Override
    public boolean hasFaithfulSurrogate() {
        return false;
    }
}
