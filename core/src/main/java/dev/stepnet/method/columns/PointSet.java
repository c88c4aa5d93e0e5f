package dev.stepnet.method.columns;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.lp.Vectors;
import dev.stepnet.network.Affine;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.LinearForm;
import dev.stepnet.table.Standardised;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A table's distinct points in lexicographic order, exactly and in standardised doubles. Of a halfspace and its
 * complement, which cost the same, it makes the one without the first point.
 */
final class PointSet {
    final List<String> names;
    final DistinctPoints groups;
    final List<IntegerColumn> features;
    final int size;

    final FloatPoints floats;

    /** The most inputs that one neuron reads. */
    final int maxInputs;

    private final double[] means;
    private final double[] factors;

    PointSet(IntegerTable table, DistinctPoints groups, Meter meter) {
        this(table, groups, table.inputs().size(), meter);
    }

    PointSet(IntegerTable table, DistinctPoints groups, int maxInputs, Meter meter) {
        this.groups = groups;
        this.maxInputs = maxInputs;
        names = table.names();
        features = groups.atPoints(table.inputs());
        size = groups.count();
        double[][] columns = new double[features.size() + 1][size];
        means = new double[columns.length];
        factors = new double[columns.length];
        Arrays.fill(columns[0], 1);
        int[] all = Sorting.identity(size);
        for (int j = 1; j < columns.length; j++) {
            Standardised column = Standardised.of(List.of(features.get(j - 1)), all, meter);
            columns[j] = column.column(1);
            means[j] = column.means()[1];
            factors[j] = column.factors()[1];
        }
        floats = new FloatPoints(columns);
    }

    boolean isSparse() {
        return maxInputs < inputs();
    }

    int inputs() {
        return features.size();
    }

    /** The halfspace of some weights on the coordinates, unless a point is too near its wall for doubles to tell. */
    @Nullable
    HalfspaceColumn halfspace(double[] weights) {
        double[] values = new double[size];
        floats.evaluate(weights, values);
        // A scaled input and its mean are at most 1, so no term exceeds twice its weight times its factor.
        double magnitude = Math.abs(weights[0]);
        for (int j = 1; j < weights.length; j++) {
            magnitude += 2 * Math.abs(weights[j]) * factors[j];
        }
        double error = (2 * weights.length + 16) * Rounding.EPSILON * magnitude + Rounding.TINY;
        double side = values[0] > 0 ? -1 : 1;
        double nearest = Double.POSITIVE_INFINITY;
        long[] bits = new long[(size + 63) / 64];
        for (int point = 0; point < size; point++) {
            nearest = Math.min(nearest, Math.abs(values[point]));
            bits[point >>> 6] |= side * values[point] > 0 ? 1L << point : 0;
        }
        if (!(nearest > 2 * error)) {
            return null;
        }
        double[] guide = weights.clone();
        Vectors.scale(guide, side);
        double margin = nearest / 2;
        return new HalfspaceColumn(bits, guide, () -> rounded(guide, margin));
    }

    /**
     * The neuron in the inputs' own units and in short decimals, which change no point's value by as much as the margin.
     * That takes no pass over the points, so even a run with no time to centre its neurons has readable ones.
     */
    private Affine rounded(double[] weights, double margin) {
        double[] scaled = new Standardised(weights.length, new double[0], means, factors).onScaled(weights);
        BigFraction slack = BigFraction.from(margin).divide(weights.length);
        Map<Integer, BigFraction> rounded = new HashMap<>();
        BigFraction bias = BigFraction.from(scaled[0]);
        for (int j = 1; j < scaled.length; j++) {
            IntegerColumn input = features.get(j - 1);
            if (scaled[j] != 0) {
                BigFraction unit = input.scaledUnit();
                BigFraction weight =
                        within(slack.divide(unit), BigFraction.from(scaled[j]).divide(unit));
                rounded.put(input.index(), weight);
                bias = bias.subtract(weight.multiply(input.offset()));
            }
        }
        return Affine.of(rounded, within(slack, bias));
    }

    /** The value to the decimal place of the slack's leading digit, and so within half of the slack. */
    private static BigFraction within(BigFraction slack, BigFraction value) {
        int places =
                Fractions.round(slack, new MathContext(1, RoundingMode.DOWN)).scale();
        return Fractions.of(new BigDecimal(value.getNumerator())
                .divide(new BigDecimal(value.getDenominator()), places, RoundingMode.HALF_EVEN));
    }

    /** The halfspace of a neuron, or its complement. A wall through some points is moved off them. */
    HalfspaceColumn halfspace(Affine neuron, Meter meter) {
        LinearForm form = new LinearForm(neuron, features);
        BitSet fires = form.positiveRows(size, meter);
        // The values are whole multiples of one over the denominator.
        Affine strict = neuron.plus(Affine.constant(BigFraction.of(-1, 2).divide(form.denominator())));
        if (fires.get(0)) {
            fires.flip(0, size);
            return exactly(fires, strict.negate());
        }
        return exactly(fires, strict);
    }

    /** The halfspace of a neuron that is known to be above 0 on these points and below 0 on the others. */
    HalfspaceColumn exactly(BitSet fires, Affine neuron) {
        BigFraction[] exact = IntegerColumn.coefficients(features, neuron);
        for (int j = 1; j < exact.length; j++) {
            exact[j] = exact[j].multiply(
                    Fractions.powerOfTwo(features.get(j - 1).values().bits()));
        }
        BigFraction largest = Arrays.stream(exact).map(BigFraction::abs).reduce(BigFraction.ZERO, Fractions::max);
        double[] guide = new double[exact.length];
        for (int j = 0; j < exact.length; j++) {
            double scaled = exact[j].divide(largest).doubleValue();
            guide[j] = factors[j] == 0 ? 0 : scaled / factors[j];
            guide[0] += j == 0 ? scaled : scaled * means[j];
        }
        return new HalfspaceColumn(Arrays.copyOf(fires.toLongArray(), (size + 63) / 64), guide, () -> neuron);
    }

    /** The halfspace of all points, or of none. */
    HalfspaceColumn constant(boolean fires) {
        BitSet points = new BitSet();
        points.set(0, size, fires);
        return exactly(points, Affine.constant(BigFraction.of(fires ? 1 : -1)));
    }
}
