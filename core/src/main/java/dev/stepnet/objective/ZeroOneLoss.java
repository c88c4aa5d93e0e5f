package dev.stepnet.objective;

import dev.stepnet.exact.ProductSum;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.LinearForm;
import dev.stepnet.work.Meter;
import java.util.OptionalDouble;
import org.apache.commons.numbers.fraction.BigFraction;

/** The weight of the rows whose label differs from the output's sign. */
final class ZeroOneLoss extends LossFunction implements Surrogate {
    ZeroOneLoss() {
        super(0, Tolerance.NONE);
    }

    @Override
    BigFraction value(Problem problem, Affine law, int[] rows, Meter meter) {
        IntegerTable table = problem.table;
        LinearForm output = new LinearForm(law, table.regressors());
        ProductSum errors = new ProductSum();
        for (int row : rows) {
            meter.spend(4L * output.cost());
            if ((output.signum(row) > 0) != table.isPositive(row)) {
                table.weights().values().addTo(errors, row);
            }
        }
        return BigFraction.of(errors.value());
    }

    @Override
    public double value(double target, double output) {
        return (output > 0) == (target > 0) ? 0 : 1;
    }

    @Override
    OutputSolver solver(Problem problem) {
        throw new IllegalArgumentException("zero-one loss is not convex");
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        return this;
    }

    /** Labels that are flipped at one rate. */
    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        double rate = Math.min(mean.doubleValue(), 0.5);
        return OptionalDouble.of(
                rate == 0 ? 0 : 2 * (-rate * StrictMath.log(rate) - (1 - rate) * StrictMath.log1p(-rate)));
    }

    @Override
    public boolean countsErrors() {
        return true;
    }

    @Override
    public boolean classifies() {
        return true;
    }
}
