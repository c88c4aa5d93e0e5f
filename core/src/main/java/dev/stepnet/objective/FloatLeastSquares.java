package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Least squares in doubles, with a certificate. It takes no exact arithmetic, and serves for a design that is not near to
 * singular and a fit that is not near to perfect.
 *
 * <p>The least loss is the squared distance from any residual r to the span of the columns. That is |r|^2 - g.H^-1 g, with
 * H the Gram matrix and g the products of r with the columns. At a good solution g is mere rounding, so that a crude bound
 * on H^-1 is enough.
 */
final class FloatLeastSquares {
    /** Coefficients on the scaled columns. The least loss and their own both lie between the bounds. */
    record Certified(double[] coefficients, double lower, double upper) {}

    /** The Gram matrix must be shown to exceed this share of its diagonal. */
    private static final double LEAST_EIGENVALUE = 0x1p-36;

    /** A hundredth of the tolerance of squared loss. */
    private static final double WIDEST_GAP = 1e-11;

    /** Within this factor of 1, no sum of squares, weight or coefficient lets an underflow outgrow one rounding. */
    private static final double RANGE = Ridge.HEAVIEST;

    private static final int STEPS = 4;

    private final DesignMatrix design;
    private final int columns;
    private final Meter meter;
    private final double[] diagonal;
    private final double[] x;

    private FloatLeastSquares(DesignMatrix design, Meter meter) {
        this.design = design;
        this.columns = design.columns();
        this.meter = meter;
        diagonal = new double[columns];
        x = new double[columns];
    }

    /** Null if doubles cannot close the gap. */
    static @Nullable Certified solve(DesignMatrix design, Meter meter) {
        return new FloatLeastSquares(design, meter).solve();
    }

    private @Nullable Certified solve() {
        double[] factor = gram();
        Arrays.setAll(diagonal, j -> factor[Cholesky.at(j, j)]);
        meter.spend((long) columns * factor.length / 2);
        // The margin covers all rounding, so a factor proves that H is above the further share that is taken off.
        double margin = Cholesky.margin(columns, design.rows()) + LEAST_EIGENVALUE;
        if (Arrays.stream(design.w()).anyMatch(weight -> weight >= RANGE)
                || Arrays.stream(diagonal).anyMatch(squares -> squares < 1 / RANGE)
                || Cholesky.factor(factor, columns, margin) < columns) {
            return null;
        }
        Residual residual = new Residual();
        for (int step = 0; step < STEPS; step++) {
            double[] change = residual.products;
            Cholesky.forward(factor, columns, change);
            Cholesky.backward(factor, columns, change);
            Arrays.setAll(x, j -> x[j] + change[j]);
            residual = new Residual();
        }
        return residual.certified();
    }

    /** Packed. Four rows are added at once, in a loop that the compiler can turn into vector instructions. */
    private double[] gram() {
        double[][] lower = new double[columns][];
        Arrays.setAll(lower, i -> new double[i + 1]);
        for (int first = 0; first < design.rows(); first += 4) {
            meter.spend((long) columns * (columns + 20));
            double[] a = row(first);
            double[] b = row(first + 1);
            double[] c = row(first + 2);
            double[] d = row(first + 3);
            for (int i = 0; i < columns; i++) {
                double[] sums = lower[i];
                double ai = a[i] * a[columns];
                double bi = b[i] * b[columns];
                double ci = c[i] * c[columns];
                double di = d[i] * d[columns];
                for (int j = 0; j < sums.length; j++) {
                    sums[j] += ai * a[j] + bi * b[j] + ci * c[j] + di * d[j];
                }
            }
        }
        return Arrays.stream(lower).flatMapToDouble(Arrays::stream).toArray();
    }

    /** A row and then its weight, or zeros beyond the last. */
    private double[] row(int i) {
        double[] row = new double[columns + 1];
        if (i < design.rows()) {
            System.arraycopy(design.a(), i * columns, row, 0, columns);
            row[columns] = design.w()[i];
        }
        return row;
    }

    /** The residual of the coefficients, as doubles give it. */
    private final class Residual {
        private final double[] products = new double[columns];
        private final CompensatedSum squares = new CompensatedSum();

        /** The squared distance to the true residual, and g.H^-1 g. Twice either is a sure bound. */
        private double error;

        private double projected;

        Residual() {
            double[] a = design.a();
            CompensatedSum[] sums = new CompensatedSum[columns];
            Arrays.setAll(sums, j -> new CompensatedSum());
            for (int i = 0; i < design.rows(); i++) {
                meter.spend(20 + 4L * columns);
                CompensatedSum row = new CompensatedSum();
                row.add(design.y()[i]);
                for (int j = 0; j < columns; j++) {
                    row.add(-x[j] * a[i * columns + j]);
                }
                double weighted = design.w()[i] * row.value();
                squares.add(weighted * row.value());
                error += design.w()[i] * row.error(2) * row.error(2);
                for (int j = 0; j < columns; j++) {
                    sums[j].add(weighted * a[i * columns + j]);
                }
            }
            for (int j = 0; j < columns; j++) {
                products[j] = sums[j].value();
                double most = Math.abs(products[j]) + sums[j].error(3);
                projected += most * most / (LEAST_EIGENVALUE * diagonal[j]);
            }
        }

        /** The true residual's distance to the span, and its length, differ from this one's by at most the error. */
        @Nullable
        Certified certified() {
            double off = Math.sqrt(2 * error);
            double near = Math.sqrt(Rounding.down(squares.atLeast(3) - 2 * projected, 2)) - off;
            double far = Math.sqrt(squares.value() + squares.error(3)) + off;
            double lower = Rounding.down(near * near, 4);
            double upper = far * far * (1 + 8 * Rounding.EPSILON);
            boolean isInRange = near > 1 / RANGE && Arrays.stream(x).allMatch(value -> Math.abs(value) < RANGE);
            return isInRange && upper - lower <= WIDEST_GAP * lower ? new Certified(x, lower, upper) : null;
        }
    }
}
