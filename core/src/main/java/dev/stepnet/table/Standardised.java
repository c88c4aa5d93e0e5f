package dev.stepnet.table;

import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;

/**
 * Rows (1, x) in doubles, with each column of x given mean 0 and variance 1.
 *
 * @param values the rows, one after another
 * @param factors what each scaled column was multiplied by, which is 0 for a constant one
 */
public record Standardised(int columns, double[] values, double[] means, double[] factors) {
    public static Standardised of(List<IntegerColumn> features, int[] rows, Meter meter) {
        int columns = features.size() + 1;
        Standardised result = new Standardised(
                columns,
                new double[Math.multiplyExact(rows.length, columns)],
                new double[columns],
                new double[columns]);
        for (int i = 0; i < rows.length; i++) {
            result.values[i * columns] = 1;
        }
        for (int j = 1; j < columns; j++) {
            meter.spend(10L * rows.length);
            result.fill(j, features.get(j - 1), rows);
        }
        return result;
    }

    private void fill(int column, IntegerColumn feature, int[] rows) {
        double sum = 0;
        double squares = 0;
        boolean varies = false;
        for (int row : rows) {
            sum += feature.scaled(row);
            varies |= feature.values().compare(row, rows[0]) != 0;
        }
        means[column] = sum / Math.max(1, rows.length);
        for (int row : rows) {
            squares += (feature.scaled(row) - means[column]) * (feature.scaled(row) - means[column]);
        }
        factors[column] = varies && squares > 1e-200 ? Math.sqrt(rows.length / squares) : 0;
        for (int i = 0; i < rows.length; i++) {
            values[i * columns + column] = (feature.scaled(rows[i]) - means[column]) * factors[column];
        }
    }

    public double[] column(int column) {
        double[] own = new double[values.length / columns];
        Arrays.setAll(own, i -> values[i * columns + column]);
        return own;
    }

    /** Restates weights on these columns as weights on (1, scaled features). */
    public double[] onScaled(double[] weights) {
        double[] scaled = weights.clone();
        for (int j = 1; j < columns; j++) {
            scaled[j] *= factors[j];
            scaled[0] -= scaled[j] * means[j];
        }
        return scaled;
    }
}
