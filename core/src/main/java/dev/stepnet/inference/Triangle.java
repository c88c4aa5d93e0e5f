package dev.stepnet.inference;

/** The factor R of a matrix X = QR, built row by row with Givens rotations. Unlike X'X, it keeps the condition of X. */
final class Triangle {
    /** A column that is nearer than this to the span of those before it leaves a solve few right digits. */
    private static final double LEAST_SINE = 1e-12;

    private final double[][] rows;

    Triangle(int order) {
        rows = new double[order][order];
    }

    /** Takes in a row of X, and overwrites it. */
    void add(double[] row) {
        for (int j = 0; j < row.length; j++) {
            double[] kept = rows[j];
            double length = row[j] == 0 ? 0 : Math.sqrt(kept[j] * kept[j] + row[j] * row[j]);
            if (length > 0) {
                double cosine = kept[j] / length;
                double sine = row[j] / length;
                for (int k = j; k < row.length; k++) {
                    double above = kept[k];
                    kept[k] = cosine * above + sine * row[k];
                    row[k] = cosine * row[k] - sine * above;
                }
            }
        }
    }

    double[] row(int i) {
        return rows[i];
    }

    boolean isWellConditioned() {
        for (int j = 0; j < rows.length; j++) {
            double squares = 0;
            for (int i = 0; i <= j; i++) {
                squares += rows[i][j] * rows[i][j];
            }
            if (!(rows[j][j] > LEAST_SINE * Math.sqrt(squares))) {
                return false;
            }
        }
        return true;
    }

    /** The t with R't = c. Its squared length is c'(X'X)^-1 c. */
    double[] whiten(double[] c) {
        double[] t = c.clone();
        for (int i = 0; i < t.length; i++) {
            if (t[i] != 0) {
                t[i] /= rows[i][i];
                for (int j = i + 1; j < t.length; j++) {
                    t[j] -= t[i] * rows[i][j];
                }
            }
        }
        return t;
    }

    /** (X'X)^-1 c. */
    double[] solve(double[] c) {
        double[] u = whiten(c);
        for (int i = u.length - 1; i >= 0; i--) {
            for (int j = i + 1; j < u.length; j++) {
                u[i] -= rows[i][j] * u[j];
            }
            u[i] /= rows[i][i];
        }
        return u;
    }

    /** The squared length of Xv. */
    double squaredLength(double[] v) {
        double sum = 0;
        for (double[] row : rows) {
            double entry = dot(row, v);
            sum += entry * entry;
        }
        return sum;
    }

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int j = 0; j < a.length; j++) {
            sum += a[j] * b[j];
        }
        return sum;
    }
}
