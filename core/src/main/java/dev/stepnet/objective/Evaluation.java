package dev.stepnet.objective;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.exact.Rounding;
import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.LinearForm;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A network with its loss on the table, worked out from its weights alone. That is exact, except that the logistic
 * function and a caller's own loss are taken in doubles, of the exact outputs.
 *
 * @param losses the loss in each region
 */
public record Evaluation(NetworkWeights network, RowPartition regions, List<BigFraction> losses, BigFraction loss) {
    public static Evaluation of(Problem problem, NetworkWeights network, Meter meter) {
        IntegerTable table = problem.table;
        return of(
                problem,
                network,
                RowPartition.through(network.layers(), table.inputs(), DistinctPoints.singles(table.rows()), meter),
                meter);
    }

    /** Evaluates a network whose hidden layers are known to make these regions. */
    public static Evaluation of(Problem problem, NetworkWeights network, RowPartition regions, Meter meter) {
        List<BigFraction> losses = new ArrayList<>();
        BigFraction total = BigFraction.ZERO;
        Function<BitSet, Affine> laws = network.laws();
        for (int region = 0; region < regions.count(); region++) {
            long sums = problem.lawSize == 1 ? 3 + regions.width() / 200 : 1 + regions.width();
            meter.spend(50L * Meter.BIG * problem.lawSize * sums);
            Affine law = laws.apply(regions.patterns().get(region));
            losses.add(loss(problem, law, regions.rows()[region], meter)
                    .multiply(problem.table.weights().unit()));
            total = problem.combine(total, losses.get(region));
        }
        return new Evaluation(network, regions, losses, total);
    }

    private static BigFraction loss(Problem problem, Affine law, int[] rows, Meter meter) {
        List<IntegerColumn> regressors = problem.table.regressors();
        if (problem.loss.kind() == Loss.Kind.ZERO_ONE) {
            return errors(problem.table, new LinearForm(law, regressors), rows, meter);
        }
        if (problem.loss.kind() == Loss.Kind.LOGISTIC || problem.loss.kind() == Loss.Kind.CUSTOM) {
            return inDoubles(problem, new LinearForm(law, regressors), rows, meter);
        }
        List<IntegerColumn> columns =
                Stream.concat(regressors.stream(), Stream.of(problem.target)).toList();
        Affine residual = Affine.of(Map.of(IntegerTable.UNREAD, BigFraction.ONE), BigFraction.ZERO)
                .minus(law);
        return problem.loss.kind() == Loss.Kind.SQUARED
                ? squares(problem, IntegerColumn.coefficients(columns, residual), rows, meter)
                : ofResiduals(problem, new LinearForm(residual, columns), rows, meter);
    }

    private static BigFraction errors(IntegerTable table, LinearForm output, int[] rows, Meter meter) {
        ProductSum errors = new ProductSum();
        for (int row : rows) {
            meter.spend(4L * output.cost());
            if ((output.signum(row) > 0) != table.isPositive(row)) {
                table.weights().values().addTo(errors, row);
            }
        }
        return BigFraction.of(errors.value());
    }

    private static BigFraction squares(Problem problem, BigFraction[] residual, int[] rows, Meter meter) {
        BigInteger common = Fractions.commonDenominator(residual);
        BigInteger[] numerators = Fractions.numerators(common, residual);
        BigInteger[][] moments = ExactMoments.of(problem, rows, meter);
        BigInteger sum = BigInteger.ZERO;
        for (int j = 0; j < moments.length; j++) {
            sum = sum.add(numerators[j].multiply(Integers.dot(moments[j], numerators)));
        }
        return BigFraction.of(sum, common.pow(2));
    }

    /** The losses that are made of the residual's positive part, negative part and square. */
    private static BigFraction ofResiduals(Problem problem, LinearForm residual, int[] rows, Meter meter) {
        Loss.Kind kind = problem.loss.kind();
        BigFraction parameter = problem.parameter();
        BigFraction scaledDelta = parameter.multiply(residual.denominator());
        BigInteger quadraticUpTo = kind == Loss.Kind.HUBER
                ? scaledDelta.getNumerator().divide(scaledDelta.getDenominator())
                : BigInteger.ZERO;
        BigInteger above = BigInteger.ZERO;
        BigInteger below = BigInteger.ZERO;
        BigInteger squares = BigInteger.ZERO;
        BigInteger linearWeight = BigInteger.ZERO;
        BigInteger largest = BigInteger.ZERO;
        for (int row : rows) {
            meter.spend((long) Meter.BIG * (3 + residual.cost()));
            BigInteger r = residual.numerator(row);
            BigInteger size = r.abs().multiply(problem.weight(row));
            if (kind == Loss.Kind.MAX) {
                largest = largest.max(size);
            } else if (r.abs().compareTo(quadraticUpTo) <= 0) {
                squares = squares.add(size.multiply(r.abs()));
            } else {
                above = r.signum() > 0 ? above.add(size) : above;
                below = r.signum() < 0 ? below.add(size) : below;
                linearWeight = linearWeight.add(problem.weight(row));
            }
        }
        BigFraction sum = switch (kind) {
            case MAX -> BigFraction.of(largest);
            case QUANTILE -> parameter.multiply(above.subtract(below)).add(below);
            case HUBER ->
                BigFraction.of(squares, residual.denominator().shiftLeft(1))
                        .add(parameter.multiply(BigFraction.of(above.add(below))
                                .subtract(scaledDelta.multiply(linearWeight).divide(2))));
            default -> BigFraction.of(above.add(below));
        };
        return sum.divide(residual.denominator());
    }

    private static BigFraction inDoubles(Problem problem, LinearForm output, int[] rows, Meter meter) {
        ConvexLoss function = problem.loss.function().orElse(null);
        IntegerColumn weights = problem.table.weights();
        CompensatedSum sum = new CompensatedSum();
        for (int row : rows) {
            meter.spend((long) Meter.BIG * (4 + output.cost()));
            double value = Rounding.ratio(output.numerator(row), output.denominator());
            if (weights.values().signum(row) > 0) {
                sum.add(weights.scaled(row)
                        * (function == null
                                ? LogisticSolver.loss(problem.table.isPositive(row) ? value : -value)
                                : CuttingPlanes.value(function, problem.customTarget(row), value)));
            }
        }
        return BigFraction.from(Double.isFinite(sum.value()) ? sum.value() : Double.MAX_VALUE)
                .multiply(Fractions.powerOfTwo(weights.values().bits()));
    }
}
