package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import java.util.OptionalDouble;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The loss m - y + y ln(y / m) of a count y at the mean m = exp(output). It is half the deviance. */
public final class PoissonLoss extends RoundedLoss {
    /** Below this output the mean is lost beside any count but 0, and a count over the mean might overflow. */
    static final double FAINTEST = -400;

    /** The most roundings, each relative to the result, in {@link #atMean} and {@link #at}. */
    public static final int ROUNDINGS = 16;

    private static final double[] ODD_RECIPROCALS = {
        1.0 / 35, 1.0 / 33, 1.0 / 31, 1.0 / 29, 1.0 / 27, 1.0 / 25, 1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15,
        1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3
    };

    PoissonLoss() {}

    /**
     * The loss at a positive mean. Within a factor of 2 of the count its terms would cancel, so there the logarithm is
     * expanded in v = (y - m) / (y + m), and the cancelling part is taken out by hand.
     */
    public static double atMean(double count, double mean) {
        if (count == 0 || mean == Double.POSITIVE_INFINITY) {
            return mean;
        }
        double excess = count - mean;
        if (count > 2 * mean || mean > 2 * count) {
            return count * StrictMath.log(Math.max(Double.MIN_NORMAL, count / mean)) - excess;
        }
        double v = excess / (count + mean);
        double square = v * v;
        double series = 0;
        for (double reciprocal : ODD_RECIPROCALS) {
            series = (series + reciprocal) * square;
        }
        return v * (excess + 2 * count * series);
    }

    /** The loss at an output, once that has been moved by the rounding of its exponential. */
    public static double at(double count, double output) {
        return count > 0 && output < FAINTEST
                ? count * (StrictMath.log(count) - 1 - output)
                : atMean(count, StrictMath.exp(output));
    }

    /** The same with the output held below where its mean overflows, for a search whose sums must stay numbers. */
    public static double capped(double count, double output) {
        return at(count, Math.min(output, -FAINTEST));
    }

    /**
     * The curvature for a step that does not overshoot. Newton's own is safe where the mean must fall. Where it must
     * rise, this one leads straight to the count's logarithm.
     */
    static double cautiousCurvature(double count, double output, double mean) {
        return count > 1.001 * mean ? (count - mean) / (StrictMath.log(count) - output) : mean;
    }

    @Override
    double ofRow(Problem problem, int row, double output) {
        BigFraction unit = problem.target.unit();
        return at(
                Rounding.ratio(problem.target.values().get(row).multiply(unit.getNumerator()), unit.getDenominator()),
                output);
    }

    @Override
    OutputSolver solver(Problem problem) {
        return new NewtonSolver(problem, new PoissonPull(problem));
    }

    @Override
    public @Nullable LevelLoss onLevels(Problem problem) {
        return CountSums.of(problem);
    }

    @Override
    TangentLoss smooth(Problem problem) {
        return new PoissonPull(problem);
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        return new PoissonPull(problem);
    }

    /** Less that of a model which has a mean for each row, and so is the same for all networks. */
    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        return OptionalDouble.of(2 * mean.doubleValue());
    }

    @Override
    public boolean givesLogMean() {
        return true;
    }
}
