package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.OptionalDouble;
import org.apache.commons.numbers.fraction.BigFraction;

/** A whole multiple of max(q r, (q - 1) r). Absolute loss is twice that of the median. */
public final class QuantileLoss extends LossFunction {
    private final BigFraction quantile;
    private final int factor;

    QuantileLoss(BigFraction quantile, int factor) {
        super(1, Tolerance.FINE);
        this.quantile = quantile;
        this.factor = factor;
    }

    public BigFraction quantile() {
        return quantile;
    }

    public int factor() {
        return factor;
    }

    @Override
    BigFraction value(Problem problem, Affine law, int[] rows, Meter meter) {
        BigInteger above = quantile.getNumerator();
        BigInteger below = above.subtract(quantile.getDenominator());
        Residuals residuals = new Residuals(problem, law);
        BigInteger sum = residuals.fold(
                rows,
                meter,
                (r, weight) -> r.multiply(weight).multiply(r.signum() > 0 ? above : below),
                BigInteger::add);
        return BigFraction.of(sum, residuals.denominator().multiply(quantile.getDenominator()))
                .multiply(factor);
    }

    @Override
    OutputSolver solver(Problem problem) {
        return new QuantileSolver(
                problem,
                quantile.multiply(factor),
                BigFraction.ONE.subtract(quantile).multiply(factor));
    }

    @Override
    public LevelLoss onLevels(Problem problem) {
        return new TangentGrid(problem, smooth(problem));
    }

    /** Rounding the slopes down only lowers the loss. */
    @Override
    ClippedPull smooth(Problem problem) {
        return new ClippedPull(
                Fractions.roundDown(quantile.multiply(factor)),
                Fractions.roundDown(BigFraction.ONE.subtract(quantile).multiply(factor)),
                false);
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        double q = quantile.doubleValue();
        return new Surrogate() {
            @Override
            public double value(double target, double output) {
                double r = target - output;
                return r > 0 ? q * r : (q - 1) * r;
            }

            @Override
            public void linearise(double target, double output, double[] into) {
                double r = target - output;
                into[0] = (r > 0 ? q : 1 - q) / Math.max(1e-7, Math.abs(r));
                into[1] = target;
            }
        };
    }

    /** Laplace's noise, skewed. */
    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        BigFraction spread =
                quantile.multiply(BigFraction.ONE.subtract(quantile)).multiply(factor);
        return OptionalDouble.of(2 * (log(mean.divide(spread)) + 1));
    }
}
