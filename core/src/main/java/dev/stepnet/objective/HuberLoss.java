package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/** Half the residual's square up to delta, and linear beyond. */
final class HuberLoss extends LossFunction {
    /** A mean loss below this share of delta squared puts delta ten deviations out, where no tail is left. */
    private static final double NORMAL_SHARE = 0.005;

    private final BigFraction delta;

    HuberLoss(BigFraction delta) {
        super(2, Tolerance.COARSE);
        this.delta = delta;
    }

    /** With the residual r and delta d over one denominator, twice the loss is r^2 or d (2 abs(r) - d). */
    @Override
    BigFraction value(Problem problem, Affine law, int[] rows, Meter meter) {
        Residuals residuals = new Residuals(problem, law);
        BigInteger scale = delta.getDenominator().abs();
        BigInteger d = delta.getNumerator().abs().multiply(residuals.denominator());
        BigInteger twice = residuals.fold(
                rows,
                meter,
                (r, weight) -> {
                    BigInteger size = r.abs().multiply(scale);
                    return weight.multiply(
                            size.compareTo(d) <= 0
                                    ? size.multiply(size)
                                    : d.multiply(size.shiftLeft(1).subtract(d)));
                },
                BigInteger::add);
        return BigFraction.of(
                twice, residuals.denominator().multiply(scale).pow(2).shiftLeft(1));
    }

    @Override
    OutputSolver solver(Problem problem) {
        return new HuberSolver(problem, delta);
    }

    @Override
    public LevelLoss onLevels(Problem problem) {
        return new TangentGrid(problem, smooth(problem));
    }

    /** Rounding the slopes down only lowers the loss. */
    @Override
    ClippedPull smooth(Problem problem) {
        double slope = Math.min(1e100, Fractions.roundDown(delta.divide(problem.target.scaledUnit())));
        return new ClippedPull(slope, slope, true);
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        double d = delta.divide(problem.target.scaledUnit()).doubleValue();
        return new Surrogate() {
            @Override
            public double value(double target, double output) {
                double r = target - output;
                return Math.abs(r) <= d ? r * r / 2 : d * (Math.abs(r) - d / 2);
            }

            @Override
            public void linearise(double target, double output, double[] into) {
                double size = Math.abs(target - output);
                into[0] = size <= d ? 1 : d / size;
                into[1] = target;
            }
        };
    }

    /**
     * Noise of density exp(-loss / s) / Z, with the likeliest s. It is normal if delta is large and Laplace's if delta
     * is small, so mean / s lies between their 1/2 and 1; the deviance is convex in it.
     */
    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        double logShare = log(mean) - 2 * log(delta);
        if (logShare < StrictMath.log(NORMAL_SHARE)) {
            return OptionalDouble.of(SquaredLoss.gaussian(mean.multiply(2)));
        }
        DoubleUnaryOperator half = ratio -> ratio + logHuberMass(StrictMath.log(ratio) - logShare);
        double low = 0.5;
        double high = 1;
        while (high - low > 1e-9) {
            double third = (high - low) / 3;
            if (half.applyAsDouble(low + third) < half.applyAsDouble(high - third)) {
                high -= third;
            } else {
                low += third;
            }
        }
        return OptionalDouble.of(2 * (half.applyAsDouble(low) + log(delta)));
    }

    /** With t = delta^2 / s, Z / delta is 2 exp(-t / 2) / t times the sum of 1, t, t^2 / 3, t^3 / (3 x 5) and so on. */
    private static double logHuberMass(double logT) {
        double t = StrictMath.exp(logT);
        double sum = 1;
        double term = t;
        for (int odd = 3; sum + term > sum; odd += 2) {
            sum += term;
            term *= t / odd;
        }
        return StrictMath.log(2 * sum) - t / 2 - logT;
    }
}
