package dev.stepnet.method.columns;

import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.LogisticLoss;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/** Logistic loss. At a point whose labels have weights N and P, it is N ln(1 + e^o) + P ln(1 + e^-o). */
final class Logistic implements PointLoss {
    /** The factor of the duals is rounded down to this many binary places. */
    private static final int PLACES = 160;

    private final IntegerColumn rowWeights;

    // For each label, the points' weights: as the column's integers, and scaled.
    private final BigInteger[][] exact;
    private final double[] first;
    private final double[] second;

    Logistic(IntegerTable table, DistinctPoints points, Meter meter) {
        rowWeights = table.weights();
        exact = new BigInteger[2][points.count()];
        Arrays.stream(exact).forEach(label -> Arrays.fill(label, BigInteger.ZERO));
        for (int point = 0; point < points.count(); point++) {
            meter.spend(2L * Meter.BIG * points.size(point));
            for (int i = points.start()[point]; i < points.start()[point + 1]; i++) {
                BigInteger[] label = exact[table.isPositive(points.rows()[i]) ? 1 : 0];
                label[point] = label[point].add(rowWeights.values().get(points.rows()[i]));
            }
        }
        first = scaled(exact[0]);
        second = scaled(exact[1]);
    }

    private double[] scaled(BigInteger[] weights) {
        return Arrays.stream(weights)
                .mapToDouble(
                        weight -> Rounding.toDouble(weight, rowWeights.values().bits()))
                .toArray();
    }

    @Override
    public BigFraction outputUnit() {
        return BigFraction.ONE;
    }

    @Override
    public BigFraction outputOffset() {
        return BigFraction.ZERO;
    }

    @Override
    public double value(double[] outputs) {
        double sum = 0;
        for (int i = 0; i < outputs.length; i++) {
            double size = Math.abs(outputs[i]);
            sum += (first[i] + second[i]) * StrictMath.log1p(LogisticLoss.odds(size))
                    + size * (outputs[i] > 0 ? first[i] : second[i]);
        }
        return sum;
    }

    @Override
    public double[] residuals(double[] outputs) {
        double[] residuals = new double[outputs.length];
        for (int i = 0; i < outputs.length; i++) {
            double odds = LogisticLoss.odds(outputs[i]);
            residuals[i] = (outputs[i] > 0 ? second[i] * odds - first[i] : second[i] - first[i] * odds) / (1 + odds);
        }
        return residuals;
    }

    @Override
    public double[] curvatures(double[] outputs) {
        double[] curvatures = new double[outputs.length];
        for (int i = 0; i < outputs.length; i++) {
            double odds = LogisticLoss.odds(Math.min(60, Math.abs(outputs[i])));
            curvatures[i] = (first[i] + second[i]) * odds / ((1 + odds) * (1 + odds));
        }
        return curvatures;
    }

    @Override
    public boolean isQuadratic() {
        return false;
    }

    /**
     * With a = P - u and b = N + u, the least of the loss plus u o is a ln(1 + b/a) + b ln(1 + a/b), provided that neither
     * is negative. They are found exactly. After that nothing is subtracted and no step magnifies a relative error, so a
     * count of the roundings bounds it.
     */
    @Override
    public BigFraction bound(long[] duals, BigFraction most) {
        BigFraction largest = most.divide(rowWeights.unit());
        BigInteger factor = largest.getNumerator().shiftLeft(PLACES).divide(largest.getDenominator());
        for (int point = 0; point < duals.length; point++) {
            if (duals[point] != 0) {
                BigInteger room = exact[duals[point] > 0 ? 1 : 0][point].shiftLeft(PLACES);
                factor = factor.min(room.divide(BigInteger.valueOf(Math.abs(duals[point]))));
            }
        }
        double sum = 0;
        for (int point = 0; point < duals.length; point++) {
            BigInteger dual = factor.multiply(BigInteger.valueOf(duals[point]));
            BigInteger a = exact[1][point].shiftLeft(PLACES).subtract(dual);
            BigInteger b = exact[0][point].shiftLeft(PLACES).add(dual);
            sum += entropy(a, b) + entropy(b, a);
        }
        return BigFraction.from(Rounding.down(sum, duals.length + 16L)).multiply(rowWeights.scaledUnit());
    }

    /** About a ln(1 + b/a), scaled, or less where the ratio is beyond doubles. */
    private double entropy(BigInteger a, BigInteger b) {
        return a.signum() == 0
                ? 0
                : LogisticLoss.entropy(
                        Rounding.toDouble(a, PLACES + rowWeights.values().bits()),
                        Math.min(1e300, Rounding.ratio(b, a)));
    }
}
