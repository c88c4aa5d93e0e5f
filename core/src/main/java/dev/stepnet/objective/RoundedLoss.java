package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.LinearForm;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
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
        return sum(
                problem,
                rows,
                row -> {
                    meter.spend((long) Meter.BIG * (4 + output.cost()));
                    return output.numerator(row);
                },
                output.denominator());
    }

    @Override
    final List<BigFraction> values(Problem problem, NetworkWeights network, RowPartition regions, Meter meter) {
        if (!areMany(problem, regions)) {
            return super.values(problem, network, regions, meter);
        }
        IntegerLaws laws = new IntegerLaws(problem, network, BigFraction.ONE);
        return IntStream.range(0, regions.count())
                .mapToObj(region -> sum(
                        problem,
                        regions.rows()[region],
                        laws.in(regions.patterns().get(region), meter),
                        laws.denominator()))
                .toList();
    }

    private BigFraction sum(Problem problem, int[] rows, IntFunction<BigInteger> outputs, BigInteger denominator) {
        IntegerColumn weights = problem.table.weights();
        CompensatedSum sum = new CompensatedSum();
        for (int row : rows) {
            BigInteger output = outputs.apply(row);
            if (weights.values().signum(row) > 0) {
                sum.add(weights.scaled(row) * ofRow(problem, row, Rounding.ratio(output, denominator)));
            }
        }
        return BigFraction.from(Double.isFinite(sum.value()) ? sum.value() : Double.MAX_VALUE)
                .multiply(Fractions.powerOfTwo(weights.values().bits()));
    }
}
