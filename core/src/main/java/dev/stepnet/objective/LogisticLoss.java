package dev.stepnet.objective;

import java.util.OptionalDouble;
import org.apache.commons.numbers.fraction.BigFraction;

/** The loss ln(1 + exp(-margin)), the margin being the output times -1 for the first label and +1 for the second. */
public final class LogisticLoss extends RoundedLoss implements Surrogate {
    LogisticLoss() {}

    /** The odds of the less likely label. The loss and the chances follow from them without overflow. */
    public static double odds(double margin) {
        return StrictMath.exp(-Math.abs(margin));
    }

    /** The loss at a margin whose {@link #odds} are known. */
    public static double atMargin(double margin, double odds) {
        return Math.max(0, -margin) + StrictMath.log1p(odds);
    }

    /** One label's part in the least loss of a constant, from its weight and the other label's weight over that. */
    public static double entropy(double weight, double ratio) {
        return weight * StrictMath.log1p(ratio);
    }

    @Override
    double ofRow(Problem problem, int row, double output) {
        return value(problem.table.isPositive(row) ? 1 : -1, output);
    }

    @Override
    public double value(double target, double output) {
        return atMargin(target * output, odds(output));
    }

    @Override
    public void linearise(double target, double output, double[] into) {
        double wrong = 1 / (1 + StrictMath.exp(target * output));
        into[0] = Math.max(1e-4, wrong * (1 - wrong));
        into[1] = output + target * wrong / into[0];
    }

    @Override
    OutputSolver solver(Problem problem) {
        return new NewtonSolver(problem, new LogisticPull());
    }

    @Override
    public LevelLoss onLevels(Problem problem) {
        return new LabelCounts(problem);
    }

    @Override
    TangentLoss smooth(Problem problem) {
        return new LogisticPull();
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        return this;
    }

    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        return OptionalDouble.of(2 * mean.doubleValue());
    }

    @Override
    public boolean givesLogOdds() {
        return true;
    }

    @Override
    public boolean classifies() {
        return true;
    }
}
