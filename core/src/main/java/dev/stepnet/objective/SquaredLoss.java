package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** The square of the residual. */
final class SquaredLoss extends LossFunction implements Surrogate {
    /** Moments are summed in longs, but their number grows as the square of the law's size. */
    private static final int MOST_BY_MOMENTS = 12;

    SquaredLoss() {
        super(2, Tolerance.FINE);
    }

    @Override
    BigFraction value(Problem problem, Affine law, int[] rows, Meter meter) {
        if (problem.lawSize == 1) {
            return ofConstant(problem, law.bias(), rows, meter);
        }
        if (problem.lawSize > MOST_BY_MOMENTS) {
            Residuals residuals = new Residuals(problem, law);
            return BigFraction.of(
                    residuals.fold(rows, meter, (r, weight) -> r.multiply(r).multiply(weight), BigInteger::add),
                    residuals.denominator().pow(2));
        }
        BigFraction[] residual = IntegerColumn.coefficients(Residuals.columns(problem), Residuals.of(law));
        BigInteger common = Fractions.commonDenominator(residual);
        return quadratic(ExactMoments.of(problem, rows, meter), Fractions.numerators(common, residual), common);
    }

    /** The same with one reduction of a fraction, which is most of the work for each of thousands of short pieces. */
    private static BigFraction ofConstant(Problem problem, BigFraction constant, int[] rows, Meter meter) {
        BigFraction[] parts = {problem.target.offset(), problem.target.unit(), constant};
        BigInteger common = Fractions.commonDenominator(parts);
        BigInteger[] over = Fractions.numerators(common, parts);
        return quadratic(
                ExactMoments.of(problem, rows, meter), new BigInteger[] {over[0].subtract(over[2]), over[1]}, common);
    }

    private static BigFraction quadratic(BigInteger[][] moments, BigInteger[] numerators, BigInteger denominator) {
        BigInteger sum = BigInteger.ZERO;
        for (int j = 0; j < moments.length; j++) {
            sum = sum.add(numerators[j].multiply(Integers.dot(moments[j], numerators)));
        }
        return BigFraction.of(sum, denominator.pow(2));
    }

    @Override
    List<BigFraction> values(Problem problem, NetworkWeights network, RowPartition regions, Meter meter) {
        if (!areMany(problem, regions)) {
            return super.values(problem, network, regions, meter);
        }
        BigFraction unit = problem.target.unit();
        IntegerLaws laws = new IntegerLaws(problem, network, unit);
        BigFraction step = unit.divide(laws.denominator()).pow(2);
        List<BigFraction> values = new ArrayList<>();
        for (int region = 0; region < regions.count(); region++) {
            IntFunction<BigInteger> outputs = laws.in(regions.patterns().get(region), meter);
            BigInteger sum = BigInteger.ZERO;
            for (int row : regions.rows()[region]) {
                BigInteger residual = problem.target
                        .values()
                        .get(row)
                        .multiply(laws.denominator())
                        .subtract(outputs.apply(row));
                sum = sum.add(residual.multiply(residual).multiply(problem.weight(row)));
            }
            values.add(step.multiply(sum));
        }
        return values;
    }

    @Override
    public double value(double target, double output) {
        return (target - output) * (target - output);
    }

    @Override
    OutputSolver solver(Problem problem) {
        return new LeastSquares(problem);
    }

    @Override
    public Surrogate surrogate(Problem problem) {
        return this;
    }

    @Override
    public OptionalDouble deviance(BigFraction mean, int rows) {
        return OptionalDouble.of(gaussian(mean));
    }

    static double gaussian(BigFraction variance) {
        return log(variance) + 1 + StrictMath.log(2 * Math.PI);
    }

    @Override
    public boolean isQuadratic() {
        return true;
    }
}
