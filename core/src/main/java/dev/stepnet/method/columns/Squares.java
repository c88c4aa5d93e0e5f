package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** Squared loss. At a point whose rows have weight W and mean y, it is W (y - o)^2 plus their scatter about y. */
final class Squares implements PointLoss {
    private static final MathContext DOWN = new MathContext(34, RoundingMode.FLOOR);
    private static final MathContext UP = new MathContext(34, RoundingMode.CEILING);

    private final IntegerColumn target;
    private final BigFraction weightUnit;

    // Each point's sums of weight and of weight x target, in the columns' integers.
    private final BigInteger[] totals;
    private final BigInteger[] sums;

    /** In the data's units, rounded down. */
    private final BigFraction scatter;

    private final double scaledScatter;
    private final double[] weights;
    private final double[] means;

    Squares(Problem problem, DistinctPoints points, Meter meter) {
        target = problem.target();
        IntegerColumn rowWeights = problem.table().weights();
        weightUnit = rowWeights.unit();
        totals = new BigInteger[points.count()];
        sums = new BigInteger[points.count()];
        weights = new double[points.count()];
        means = new double[points.count()];
        BigDecimal within = BigDecimal.ZERO;
        for (int point = 0; point < totals.length; point++) {
            meter.spend(8L * Meter.BIG * points.size(point));
            BigInteger total = BigInteger.ZERO;
            BigInteger sum = BigInteger.ZERO;
            BigInteger squares = BigInteger.ZERO;
            for (int i = points.start()[point]; i < points.start()[point + 1]; i++) {
                BigInteger weight = rowWeights.values().get(points.rows()[i]);
                BigInteger value = target.values().get(points.rows()[i]);
                total = total.add(weight);
                sum = sum.add(weight.multiply(value));
                squares = squares.add(weight.multiply(value).multiply(value));
            }
            totals[point] = total;
            sums[point] = sum;
            if (total.signum() > 0) {
                weights[point] = Rounding.toDouble(total, rowWeights.values().bits());
                means[point] =
                        Rounding.ratio(sum, total.shiftLeft(target.values().bits()));
                within = within.add(quotient(squares.multiply(total).subtract(sum.pow(2)), total, DOWN));
            }
        }
        scatter =
                Fractions.of(within).multiply(weightUnit).multiply(target.unit().pow(2));
        scaledScatter = scatter.divide(problem.unit()).doubleValue();
    }

    private static BigDecimal quotient(BigInteger numerator, BigInteger denominator, MathContext context) {
        return denominator.equals(BigInteger.ONE)
                ? new BigDecimal(numerator)
                : new BigDecimal(numerator).divide(new BigDecimal(denominator), context);
    }

    @Override
    public BigFraction outputUnit() {
        return target.scaledUnit();
    }

    @Override
    public BigFraction outputOffset() {
        return target.offset();
    }

    @Override
    public double value(double[] outputs) {
        double sum = scaledScatter;
        for (int i = 0; i < outputs.length; i++) {
            sum += weights[i] * (means[i] - outputs[i]) * (means[i] - outputs[i]);
        }
        return sum;
    }

    @Override
    public double[] residuals(double[] outputs) {
        double[] residuals = new double[outputs.length];
        Arrays.setAll(residuals, i -> 2 * weights[i] * (means[i] - outputs[i]));
        return residuals;
    }

    @Override
    public double[] curvatures(double[] outputs) {
        return Arrays.stream(weights).map(weight -> 2 * weight).toArray();
    }

    @Override
    public boolean isQuadratic() {
        return true;
    }

    /** The least of W (y - o)^2 + u o is u y - u^2 / 4W. The target's offset drops out, as the duals sum to 0. */
    @Override
    public BigFraction bound(long[] duals, BigFraction most) {
        BigDecimal linear = BigDecimal.ZERO;
        BigDecimal quadratic = BigDecimal.ZERO;
        for (int point = 0; point < duals.length; point++) {
            if (duals[point] != 0) {
                if (totals[point].signum() == 0) {
                    return scatter; // Only t = 0 keeps a point without weight from falling for ever.
                }
                BigInteger dual = BigInteger.valueOf(duals[point]);
                linear = linear.add(quotient(dual.multiply(sums[point]), totals[point], DOWN));
                quadratic = quadratic.add(quotient(dual.pow(2), totals[point], UP));
            }
        }
        if (linear.signum() <= 0) {
            return scatter;
        }
        BigFraction slope = Fractions.of(linear).multiply(target.unit());
        BigFraction bend = Fractions.of(quadratic).divide(weightUnit.multiply(4));
        BigFraction t = Fractions.min(most, slope.divide(bend.multiply(2)));
        return scatter.add(t.multiply(slope.subtract(t.multiply(bend))));
    }
}
