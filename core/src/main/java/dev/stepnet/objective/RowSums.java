package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.work.Meter;
import java.util.List;

/** One pass over a block's rows at some coefficients: the sums of their {@link TangentLoss.Tangent tangents}. */
final class RowSums {
    final double[] coefficients;

    /** The packed sum of curvature x a a^T over the design's rows a, and as its last row the sum of pull x a. */
    final double[] gram;

    /** Each cell's mean loss. */
    final double[] means;

    double value;
    double loss;
    double smoothed;

    /** The sums of abs(value), abs(pull), the curvature, and that times the square of the drift. */
    double valueSize;

    double pullSize;
    double curvature;
    double drift;

    /** The most terms in any of these sums. */
    int terms;

    /** {@code table} holds, for each row, its (1, regressors), its target and its weight. */
    RowSums(
            TangentLoss function,
            double[] table,
            CoupledCells block,
            LawLayout layout,
            double[] coefficients,
            double[] widths,
            boolean cautious,
            Meter meter) {
        this.coefficients = coefficients;
        int size = layout.lawSize();
        int stride = Cholesky.size(size + 1);
        double[] cells = new double[widths.length * stride];
        means = new double[widths.length];
        for (int cell = 0; cell < widths.length; cell++) {
            int[] rows = block.rows()[cell];
            meter.spend(50 + (8L + stride) * rows.length);
            double[] law = layout.law(block.uses()[cell], coefficients);
            means[cell] = addCell(function, table, rows, law, widths[cell], cautious, cells, cell * stride);
            curvature += cells[cell * stride];
            drift += cells[cell * stride] * function.drift(widths[cell]) * function.drift(widths[cell]);
            terms += rows.length + 1;
        }
        gram = Moments.tie(cells, layout, block.uses());
        if (block.ridge() != null) {
            addRidge(block.ridge().scaledRows(layout));
        }
    }

    private double addCell(
            TangentLoss function,
            double[] table,
            int[] rows,
            double[] law,
            double width,
            boolean cautious,
            double[] into,
            int offset) {
        int size = law.length;
        int pulls = offset + Cholesky.size(size);
        TangentLoss.Tangent tangent = new TangentLoss.Tangent();
        double weights = 0;
        double losses = 0;
        double values = 0;
        double valueSizes = 0;
        double smoothedLosses = 0;
        double pullSizes = 0;
        for (int row : rows) {
            int at = row * (size + 2);
            double weight = table[at + size + 1];
            function.touch(table[at + size], output(table, at, law), width, cautious, tangent);
            weights += weight;
            losses += weight * tangent.loss;
            values += weight * tangent.value;
            valueSizes += weight * Math.abs(tangent.value);
            smoothedLosses += weight * tangent.smoothed;
            double pull = weight * tangent.pull;
            pullSizes += Math.abs(pull);
            for (int j = 0; j < size; j++) {
                into[pulls + j] += pull * table[at + j];
            }
            if (tangent.curvature > 0) {
                Cholesky.addOuter(into, offset, table, at, size, weight * tangent.curvature);
            }
        }
        loss += losses;
        value += values;
        valueSize += valueSizes;
        smoothed += smoothedLosses;
        pullSize += pullSizes;
        return weights > 0 ? losses / weights : 0;
    }

    static double output(double[] table, int at, double[] law) {
        double sum = 0;
        for (int j = 0; j < law.length; j++) {
            sum += law[j] * table[at + j];
        }
        return sum;
    }

    /** A row of the ridge is a square, whose tangent can turn without limit. */
    private void addRidge(List<Ridge.ScaledRow> rows) {
        int columns = coefficients.length;
        for (Ridge.ScaledRow row : rows) {
            double output = output(row.design(), 0, coefficients);
            double square = row.weight() * output * output;
            double pull = -2 * row.weight() * output;
            loss += square;
            value += square;
            valueSize += square;
            smoothed += square;
            pullSize += Math.abs(pull);
            curvature += 2 * row.weight();
            for (int j = 0; j < columns; j++) {
                gram[Cholesky.size(columns) + j] += pull * row.design()[j];
            }
            Cholesky.addOuter(gram, 0, row.design(), 0, columns, 2 * row.weight());
        }
        terms += rows.size();
    }
}
