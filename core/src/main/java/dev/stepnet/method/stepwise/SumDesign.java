package dev.stepnet.method.stepwise;

import dev.stepnet.exact.Fractions;
import dev.stepnet.lp.Vectors;
import dev.stepnet.network.Affine;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.IntegerTable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A class of sums in doubles. The columns of the laws are standardised, so that the ridge is the same on every
 * coefficient but the base's constant.
 */
final class SumDesign {
    /** Even without a ridge, this much keeps the coefficients of repeated columns and of separable rows finite. */
    private static final double LEAST_RIDGE = 1e-8;

    private static final double GREATEST_RIDGE = 1e60;

    private static final int MOST_ROWS_REFINED = 2000;

    final SortedColumns table;
    final SmoothLoss loss;
    final double[] targets;
    final double ridge;
    final boolean hasBase;
    final int minRows;

    /** A column of ones, the regressors and the common columns; or nothing, without a base. */
    final List<double[]> base;

    /** A column of ones and the regressors. */
    final double[][] term;

    private final int[] lawColumns;
    private final BigFraction outputOffset;
    private final BigFraction outputUnit;
    private final BigFraction lossUnit;

    SumDesign(SortedColumns table, ModelClass modelClass) {
        this.table = table;
        loss = SmoothLoss.of(modelClass.loss()).orElseThrow();
        hasBase = modelClass.hasBase();
        minRows = modelClass.minRows();
        lawColumns = modelClass.lawColumns().stream()
                .mapToInt(table.names()::indexOf)
                .toArray();
        double[] ones = new double[table.rows()];
        Arrays.fill(ones, 1);
        List<double[]> law = Stream.concat(
                        Stream.of(ones), Arrays.stream(lawColumns).mapToObj(table::standardised))
                .toList();
        base = hasBase ? law : List.of();
        term = law.subList(0, 1 + modelClass.regressors().size()).toArray(double[][]::new);
        targets = new double[ones.length];
        if (loss == SmoothLoss.LOGISTIC) {
            Arrays.setAll(targets, row -> table.isPositive(row) ? 1 : -1);
            outputOffset = BigFraction.ZERO;
            outputUnit = BigFraction.ONE;
            lossUnit = BigFraction.ONE;
        } else if (loss == SmoothLoss.POISSON) {
            // Counts in units of their mean divide the loss by that mean, and shift the outputs by its logarithm.
            double[] counts = table.targets();
            double mean = Vectors.dot(counts, table.weights()) / counts.length;
            double size = hasBase && mean > 1e-120 ? mean : 1;
            Arrays.setAll(targets, row -> counts[row] / size);
            outputOffset = BigFraction.from(StrictMath.log(size));
            outputUnit = BigFraction.ONE;
            lossUnit = BigFraction.from(size);
        } else {
            BigFraction mean = table.mean(IntegerTable.UNREAD);
            BigFraction deviation = table.deviation(IntegerTable.UNREAD);
            outputOffset = hasBase ? mean : BigFraction.ZERO;
            BigFraction size = deviation.add(mean.subtract(outputOffset).abs());
            outputUnit = size.signum() == 0 ? BigFraction.ONE : size;
            Vectors.add(targets, deviation.divide(outputUnit).doubleValue(), table.standardised(IntegerTable.UNREAD));
            Vectors.add(targets, mean.subtract(outputOffset).divide(outputUnit).doubleValue(), ones);
            lossUnit = outputUnit.pow(2);
        }
        double asked = Fractions.of(modelClass.get(ModelClass.RIDGE))
                .multiply(outputUnit.pow(2))
                .divide(unit())
                .doubleValue();
        ridge = Math.max(LEAST_RIDGE, Math.min(GREATEST_RIDGE, asked));
    }

    int rows() {
        return targets.length;
    }

    /** How finely the rows can place a wall. A number says more about its row than a label does. */
    int resolution() {
        return loss == SmoothLoss.SQUARED ? 2 : 1;
    }

    /** Whether a pair is worth more angles, and a shift whatever it gains. On many rows that costs too much. */
    boolean refinesPairs() {
        return resolution() > 1 && rows() <= MOST_ROWS_REFINED;
    }

    /** Whether a neuron's complement is as good as the neuron. */
    boolean isSymmetric() {
        return hasBase && term.length == 1;
    }

    /** What an output of 1 here is in the data's units. */
    BigFraction outputUnit() {
        return outputUnit;
    }

    /** What an objective of 1 here is in the data's units. */
    BigFraction unit() {
        return table.weightUnit().multiply(lossUnit);
    }

    /** A law's values on any rows, whose columns are given by index. */
    double[] values(double[] coefficients, int from, int size, int rows, IntFunction<double[]> columns) {
        double[] values = new double[rows];
        Arrays.fill(values, size == 0 ? 0 : coefficients[from]);
        for (int j = 1; j < size; j++) {
            table.addStandardised(values, coefficients[from + j], lawColumns[j - 1], columns);
        }
        return values;
    }

    void toDataUnits(double[] outputs) {
        double unit = outputUnit.doubleValue();
        double offset = outputOffset.doubleValue();
        Arrays.setAll(outputs, row -> offset + unit * outputs[row]);
    }

    /** A law in the data's units, in decimals. Its constant makes up for the rounding of its slopes. */
    Affine law(double[] coefficients, int from, int size, boolean isBase) {
        Map<Integer, BigFraction> slopes = new HashMap<>();
        BigFraction constant =
                BigFraction.from(coefficients[from]).multiply(outputUnit).add(isBase ? outputOffset : BigFraction.ZERO);
        for (int j = 1; j < size; j++) {
            int index = lawColumns[j - 1];
            BigFraction slope = SortedColumns.shortened(
                    table.perUnit(index, coefficients[from + j]).multiply(outputUnit));
            slopes.put(index, slope);
            constant = constant.subtract(slope.multiply(table.mean(index)));
        }
        BigDecimal unit = Fractions.round(outputUnit, MathContext.DECIMAL32);
        int places = 12 + unit.scale() - unit.precision();
        return Affine.of(
                slopes,
                Fractions.of(new BigDecimal(constant.getNumerator())
                        .divide(new BigDecimal(constant.getDenominator()), places, RoundingMode.HALF_EVEN)));
    }
}
