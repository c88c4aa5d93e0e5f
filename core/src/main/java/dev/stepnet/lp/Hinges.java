package dev.stepnet.lp;

/**
 * The linear program "minimise over x the sum over rows of max(low r, high r), with r = b - a.x", in doubles. Absolute,
 * quantile and largest errors, cutting planes and margins all take this form. Its dual maximises b.lambda subject to
 * sum lambda a = 0 and low <= lambda <= high.
 *
 * @param a the rows, one after another
 */
public record Hinges(int columns, double[] a, double[] b, double[] low, double[] high) {
    public static Hinges allocate(int rows, int columns) {
        return new Hinges(
                columns,
                new double[Math.multiplyExact(rows, columns)],
                new double[rows],
                new double[rows],
                new double[rows]);
    }

    public int rows() {
        return b.length;
    }

    public double dot(int row, double[] x) {
        double sum = 0;
        for (int j = 0; j < columns; j++) {
            sum += a[row * columns + j] * x[j];
        }
        return sum;
    }
}
