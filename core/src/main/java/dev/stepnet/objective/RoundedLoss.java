package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.LinearForm;
import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;

/** A loss that is taken in doubles, of the exact outputs. Its least value may be an unattained 0. */
abstract class RoundedLoss extends LossFunction {
    RoundedLoss() {
        super(0, new Tolerance(Tolerance.COARSE.relative(), BigFraction.of(1, 1_000_000_000)));
    }

    /** One row's loss, before its weight. */
    abstract double ofRow(Problem problem, int row, double output);

    @Override
    final BigFraction value(Problem problem, Affine law, int[] rows, Meter meter) {
        LinearForm output = new LinearForm(law, problem.table.regressors());
        IntegerColumn weights = problem.table.weights();
        CompensatedSum sum = new CompensatedSum();
        for (int row : rows) {
            meter.spend((long) Meter.BIG * (4 + output.cost()));
            if (weights.values().signum(row) > 0) {
                sum.add(weights.scaled(row)
                        * ofRow(problem, row, Rounding.ratio(output.numerator(row), output.denominator())));
            }
        }
        return BigFraction.from(Double.isFinite(sum.value()) ? sum.value() : Double.MAX_VALUE)
                .multiply(Fractions.powerOfTwo(weights.values().bits()));
    }
}
