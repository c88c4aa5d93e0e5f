package dev.stepnet.output;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.ProductSum;
import dev.stepnet.exact.Rounding;
import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Feature;
import dev.stepnet.table.Groups;
import dev.stepnet.table.LinearForm;
import dev.stepnet.table.Table;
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
public record Evaluation(Draft draft, Cells regions, List<BigFraction> losses, BigFraction loss) {
    public static Evaluation of(Objective objective, Draft draft, Meter meter) {
        Table table = objective.table;
        return of(
                objective,
                draft,
                Cells.through(draft.layers(), table.inputs(), Groups.singles(table.rows()), meter),
                meter);
    }

    /** Evaluates a network whose hidden layers are known to make these regions. */
    public static Evaluation of(Objective objective, Draft draft, Cells regions, Meter meter) {
        List<BigFraction> losses = new ArrayList<>();
        BigFraction total = BigFraction.ZERO;
        Function<BitSet, Affine> laws = draft.laws();
        for (int region = 0; region < regions.count(); region++) {
            long sums = objective.lawSize == 1 ? 3 + regions.width() / 200 : 1 + regions.width();
            meter.spend(50L * Meter.BIG * objective.lawSize * sums);
            Affine law = laws.apply(regions.patterns().get(region));
            losses.add(loss(objective, law, regions.rows()[region], meter)
                    .multiply(objective.table.weights().unit()));
            total = objective.combine(total, losses.get(region));
        }
        return new Evaluation(draft, regions, losses, total);
    }

    private static BigFraction loss(Objective objective, Affine law, int[] rows, Meter meter) {
        List<Feature> regressors = objective.table.regressors();
        if (objective.loss.kind() == Loss.Kind.ZERO_ONE) {
            return errors(objective.table, new LinearForm(law, regressors), rows, meter);
        }
        if (objective.loss.kind() == Loss.Kind.LOGISTIC || objective.loss.kind() == Loss.Kind.CUSTOM) {
            return inDoubles(objective, new LinearForm(law, regressors), rows, meter);
        }
        List<Feature> columns =
                Stream.concat(regressors.stream(), Stream.of(objective.target)).toList();
        Affine residual = Affine.of(Map.of(Table.UNREAD, BigFraction.ONE), BigFraction.ZERO)
                .plus(law.times(BigFraction.of(-1)));
        return objective.loss.kind() == Loss.Kind.SQUARED
                ? squares(objective, Feature.coefficients(columns, residual), rows, meter)
                : ofResiduals(objective, new LinearForm(residual, columns), rows, meter);
    }

    private static BigFraction errors(Table table, LinearForm output, int[] rows, Meter meter) {
        ProductSum errors = new ProductSum();
        for (int row : rows) {
            meter.spend(4L * output.cost());
            if ((output.signum(row) > 0) != table.isPositive(row)) {
                table.weights().values().addTo(errors, row);
            }
        }
        return BigFraction.of(errors.value());
    }

    private static BigFraction squares(Objective objective, BigFraction[] residual, int[] rows, Meter meter) {
        BigInteger common = Fractions.commonDenominator(residual);
        BigInteger[] numerators = Fractions.numerators(common, residual);
        BigInteger[][] moments = ExactMoments.of(objective, rows, meter);
        BigInteger sum = BigInteger.ZERO;
        for (int j = 0; j < moments.length; j++) {
            sum = sum.add(numerators[j].multiply(Integers.dot(moments[j], numerators)));
        }
        return BigFraction.of(sum, common.pow(2));
    }

    /** The losses that are made of the residual's positive part, negative part and square. */
    private static BigFraction ofResiduals(Objective objective, LinearForm residual, int[] rows, Meter meter) {
        Loss.Kind kind = objective.loss.kind();
        BigFraction parameter = objective.parameter();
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
            BigInteger size = r.abs().multiply(objective.weight(row));
            if (kind == Loss.Kind.MAX) {
                largest = largest.max(size);
            } else if (r.abs().compareTo(quadraticUpTo) <= 0) {
                squares = squares.add(size.multiply(r.abs()));
            } else {
                above = r.signum() > 0 ? above.add(size) : above;
                below = r.signum() < 0 ? below.add(size) : below;
                linearWeight = linearWeight.add(objective.weight(row));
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

    private static BigFraction inDoubles(Objective objective, LinearForm output, int[] rows, Meter meter) {
        ConvexLoss function = objective.loss.function().orElse(null);
        Feature weights = objective.table.weights();
        CompensatedSum sum = new CompensatedSum();
        for (int row : rows) {
            meter.spend((long) Meter.BIG * (4 + output.cost()));
            double value = Rounding.ratio(output.numerator(row), output.denominator());
            if (weights.values().signum(row) > 0) {
                sum.add(weights.scaled(row)
                        * (function == null
                                ? LogisticSolver.loss(objective.table.isPositive(row) ? value : -value)
                                : CuttingPlanes.value(function, objective.customTarget(row), value)));
            }
        }
        return BigFraction.from(Double.isFinite(sum.value()) ? sum.value() : Double.MAX_VALUE)
                .multiply(Fractions.powerOfTwo(weights.values().bits()));
    }
}
