package dev.stepnet.exact;

import java.util.Arrays;

/**
 * Cholesky factors of small symmetric matrices, stored as packed lower triangles, with an option to prove a bound.
 *
 * <p>A Gram matrix summed from n rows in doubles differs from the true one by at most n x EPSILON x sqrt(G_ii G_jj) in
 * each entry, and so does the product of a computed factor for n = the order. Such an error is below order x that x
 * diag(G) as a quadratic form. Shrinking the diagonal by this much before factoring therefore gives an L with L L^T at most
 * the true G (the argument of Rump's test for positive definiteness).
 */
public final class Cholesky {
    private Cholesky() {}

    public static int size(int order) {
        return order * (order + 1) / 2;
    }

    public static int at(int row, int column) {
        return size(row) + column;
    }

    /** The share of the diagonal that covers so many roundings in each entry, and those of factoring and solving. */
    public static double margin(int order, long roundings) {
        return order * (roundings + 3.0 * order + 12) * Rounding.EPSILON;
    }

    /**
     * Factors in place, after shrinking the diagonal by {@code margin}, and returns how many leading rows succeeded.
     * A negative margin is a ridge. A row that fails is left with a diagonal of 0.
     */
    public static int factor(double[] a, int order, double margin) {
        for (int i = 0, row = 0; i < order; i++, row += i) {
            for (int j = 0, other = 0; j < i; j++, other += j) {
                double sum = a[row + j];
                for (int k = 0; k < j; k++) {
                    sum -= a[row + k] * a[other + k];
                }
                a[row + j] = sum / a[other + j];
            }
            double pivot = a[row + i] * (1 - margin) - Math.copySign(Rounding.TINY, margin);
            for (int k = 0; k < i; k++) {
                pivot -= a[row + k] * a[row + k];
            }
            if (!(pivot > 0)) {
                a[row + i] = 0;
                return i;
            }
            a[row + i] = Math.sqrt(pivot);
        }
        return order;
    }

    /** Replaces x by the solution of L x = x. */
    public static void forward(double[] l, int order, double[] x) {
        for (int i = 0, row = 0; i < order; i++, row += i) {
            double sum = x[i];
            for (int k = 0; k < i; k++) {
                sum -= l[row + k] * x[k];
            }
            x[i] = sum / l[row + i];
        }
    }

    /** Replaces x by the solution of L^T x = x. */
    public static void backward(double[] l, int order, double[] x) {
        for (int i = order - 1; i >= 0; i--) {
            int row = size(i);
            x[i] /= l[row + i];
            for (int k = 0; k < i; k++) {
                x[k] -= l[row + k] * x[i];
            }
        }
    }

    /** Solves G x = b approximately, with the least ridge that makes G definite. */
    public static double[] solveWithRidge(double[] gram, double[] b) {
        int order = b.length;
        double[] l = factorWithRidge(gram, order, 1e-14);
        double[] x = b.clone();
        forward(l, order, x);
        backward(l, order, x);
        return x;
    }

    /** A factor for suggestions only, with a relative ridge raised until it succeeds. */
    public static double[] factorWithRidge(double[] gram, int order, double least) {
        for (double ridge = least; ridge < 1; ridge *= 1000) {
            double[] l = Arrays.copyOf(gram, size(order));
            if (factor(l, order, -ridge) == order) {
                return l;
            }
        }
        double[] unit = new double[size(order)];
        for (int i = 0; i < order; i++) {
            unit[at(i, i)] = 1;
        }
        return unit;
    }

    /** The packed inverse of L L^T. */
    public static double[] inverse(double[] l, int order) {
        double[] lower = new double[size(order)];
        double[] inverse = new double[size(order)];
        for (int i = 0, row = 0; i < order; i++, row += i) {
            for (int j = 0; j <= i; j++) {
                double sum = i == j ? 1 : 0;
                for (int k = j; k < i; k++) {
                    sum -= l[row + k] * lower[at(k, j)];
                }
                lower[row + j] = sum / l[row + i];
            }
            addOuter(inverse, 0, lower, row, i + 1, 1);
        }
        return inverse;
    }

    /**
     * The trace of the inverse once the matrix is scaled to a unit diagonal. An error of e x the diagonal is at most e
     * x this, relative to the matrix itself.
     */
    public static double condition(double[] gram, int offset, double[] inverse, int order) {
        double trace = 0;
        for (int j = 0; j < order; j++) {
            trace += gram[offset + at(j, j)] * inverse[at(j, j)];
        }
        return trace;
    }

    /** Adds weight x v v^T to a packed matrix, v being the {@code order} entries from {@code start}. */
    public static void addOuter(double[] gram, int offset, double[] v, int start, int order, double weight) {
        for (int i = 0, at = offset; i < order; i++) {
            double scaled = weight * v[start + i];
            for (int j = 0; j <= i; j++) {
                gram[at++] += scaled * v[start + j];
            }
        }
    }
}
