package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A block in doubles. Its columns span exactly what the block's design spans, and each entry is within a relative {@link
 * Rounding#EPSILON} of its true value. They are independent, except for {@link FloatLeastSquares}, which proves that itself.
 *
 * @param a the design, row after row; the rows of any {@link Ridge} come last
 */
record DesignMatrix(int columns, double[] a, double[] y, double[] w) {
    /** The scaled table's own columns, less those that depend on others. */
    static DesignMatrix of(Problem problem, CoupledCells block, int[] kept, Meter meter) {
        LawLayout layout = problem.layout(block.laws());
        List<Ridge.ScaledRow> ridge =
                block.ridge() == null ? List.of() : block.ridge().scaledRows(layout);
        DesignMatrix design = allocate(block.size() + ridge.size(), kept.length);
        for (int k = 0, i = block.size(); k < ridge.size(); k++, i++) {
            for (int j = 0; j < kept.length; j++) {
                design.a[i * kept.length + j] = ridge.get(k).design()[kept[j]];
            }
            design.w[i] = ridge.get(k).weight();
        }
        int size = problem.lawSize;
        double[] regressors = new double[size];
        for (int cell = 0, i = 0; cell < block.rows().length; cell++) {
            int[] used = layout.columnsOf(block.uses()[cell]);
            int[] source = Arrays.stream(kept)
                    .map(column -> Arrays.binarySearch(used, column) < 0 ? -1 : layout.entry(column))
                    .toArray();
            meter.spend((10L + kept.length) * block.rows()[cell].length);
            for (int row : block.rows()[cell]) {
                problem.regressors(row, regressors, 0);
                for (int j = 0; j < kept.length; j++) {
                    design.a[i * kept.length + j] = source[j] < 0 ? 0 : regressors[source[j]];
                }
                design.y[i] = problem.target.scaled(row);
                design.w[i++] = problem.table.weights().scaled(row);
            }
        }
        return design;
    }

    static DesignMatrix of(Problem problem, CoupledCells block, Meter meter) {
        return of(problem, block, block.independentColumns(problem, meter), meter);
    }

    static DesignMatrix allocate(int rows, int columns) {
        return new DesignMatrix(
                columns, new double[Math.multiplyExact(rows, columns)], new double[rows], new double[rows]);
    }

    int rows() {
        return y.length;
    }

    double output(int row, double[] x) {
        double sum = 0;
        for (int j = 0; j < columns; j++) {
            sum += a[row * columns + j] * x[j];
        }
        return sum;
    }

    /** The sum over a row of abs(a x). */
    double magnitude(int row, double[] x) {
        double sum = 0;
        for (int j = 0; j < columns; j++) {
            sum += Math.abs(a[row * columns + j] * x[j]);
        }
        return sum;
    }

    /** The sum of weight x a a^T, packed. */
    double[] gram(double[] weights, Meter meter) {
        double[] gram = new double[Cholesky.size(columns)];
        for (int i = 0; i < rows(); i++) {
            meter.spend(2L + gram.length);
            Cholesky.addOuter(gram, 0, a, i * columns, columns, weights[i]);
        }
        return gram;
    }

    /** One entry of the sum of factor x a. */
    CompensatedSum combine(double[] factors, int column) {
        CompensatedSum sum = new CompensatedSum();
        for (int i = 0; i < rows(); i++) {
            sum.add(factors[i] * a[i * columns + column]);
        }
        return sum;
    }

    /** The sum of dual x target from below, for a dual that a correction of the given norm makes feasible. */
    double dualValue(double[] dual, double[] spread, double infeasibility) {
        CompensatedSum sum = new CompensatedSum();
        double squares = Rounding.TINY;
        for (int i = 0; i < rows(); i++) {
            sum.add(dual[i] * y[i]);
            squares += spread[i] * y[i] * y[i];
        }
        return sum.atLeast(3) - 1.01 * infeasibility * Math.sqrt(squares);
    }

    /**
     * How far a dual is from feasible. Some correction d has sum (dual + d) a = 0 exactly and sum d^2 / spread <=
     * the square of the result: take d = -spread x a.H^-1 g, with g = sum dual x a and H = sum spread x a a^T, whose
     * norm is g.H^-1 g.
     *
     * @return infinity if doubles cannot show H to be definite
     */
    double infeasibility(double[] dual, double[] spread, Meter meter) {
        double[] lengths = inverseLengths(spread, meter);
        return lengths == null ? Double.POSITIVE_INFINITY : infeasibility(dual, 2, lengths, meter);
    }

    /** The length of each unit vector under H^-1, to a hundredth. Null if doubles cannot show H to be definite. */
    double @Nullable [] inverseLengths(double[] spread, Meter meter) {
        double[] factor = gram(spread, meter);
        double[] gram = factor.clone();
        if (Cholesky.factor(factor, columns, Cholesky.margin(columns, rows())) < columns) {
            return null;
        }
        double[] inverse = Cholesky.inverse(factor, columns);
        if (!(Cholesky.condition(gram, 0, inverse, columns) * Cholesky.margin(columns, 0) < 0.01)) {
            return null;
        }
        double[] lengths = new double[columns];
        Arrays.setAll(lengths, j -> Math.sqrt(inverse[Cholesky.at(j, j)]));
        return lengths;
    }

    /** The infeasibility from those lengths, if each product of the dual and the design came from so many roundings. */
    double infeasibility(double[] dual, int roundings, double[] lengths, Meter meter) {
        meter.spend(6L * columns * rows());
        double norm = 0;
        for (int j = 0; j < columns; j++) {
            CompensatedSum residual = combine(dual, j);
            norm += (Math.abs(residual.value()) + residual.error(roundings)) * lengths[j];
        }
        return 1.1 * norm; // The test of the condition leaves the inverse good to a hundredth.
    }
}
