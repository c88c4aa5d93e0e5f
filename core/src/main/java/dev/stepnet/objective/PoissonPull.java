package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;

/**
 * Poisson loss on one table, whose pull is the count less the mean m. Moving the mean by d = m s keeps it a mean while s
 * is at least -1, and lowers the line by a relative entropy, which is at most d^2 / m.
 *
 * <p>The mean and the count are rounded. That gives the tangent at an output which is three roundings away, under a
 * weight which is two roundings away, and the bounds allow for both. Targets are the scaled ones.
 */
final class PoissonPull implements TangentLoss, Surrogate {
    private final double unit;

    /** What is added to a count before its logarithm is taken as a first output. */
    private final double padding;

    PoissonPull(Problem problem) {
        unit = problem.target.scaledUnit().doubleValue();
        padding = Math.min(0.25, unit / 8);
    }

    @Override
    public double target(Problem problem, int row) {
        return problem.target.scaled(row);
    }

    @Override
    public double guess(double target) {
        return StrictMath.log(target * unit + padding);
    }

    /** A mean that is too faint for doubles is taken as 0. Its line is the loss's asymptote, and cannot turn. */
    @Override
    public void touch(double target, double output, double width, boolean cautious, Tangent into) {
        double count = target * unit;
        double mean = output < PoissonLoss.FAINTEST ? 0 : StrictMath.exp(output);
        into.pull = count - mean;
        into.curvature = cautious ? PoissonLoss.cautiousCurvature(count, output, mean) : mean;
        into.loss = mean > 0 || count == 0 ? PoissonLoss.atMean(count, mean) : PoissonLoss.at(count, output);
        into.value = into.loss * (1 - PoissonLoss.ROUNDINGS * Rounding.EPSILON);
        into.smoothed = into.loss;
    }

    @Override
    public double room(double width) {
        return 0.99;
    }

    @Override
    public double value(double target, double output) {
        return PoissonLoss.capped(target * unit, output);
    }

    @Override
    public void start(double target, double[] into) {
        linearise(target, guess(target), into);
    }

    @Override
    public void linearise(double target, double output, double[] into) {
        double count = target * unit;
        double mean = StrictMath.exp(Math.min(output, -PoissonLoss.FAINTEST));
        into[0] = Math.max(1e-6 * padding, PoissonLoss.cautiousCurvature(count, output, mean));
        into[1] = output + (count - mean) / into[0];
    }

    @Override
    public boolean hasUnit() {
        return false;
    }
}
