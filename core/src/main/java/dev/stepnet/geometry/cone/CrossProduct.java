package dev.stepnet.geometry.cone;

import java.util.Arrays;

/**
 * The vector orthogonal to m - 1 points in m dimensions, by Laplace expansion over subsets of the columns. It has no
 * division, so the same steps work in doubles, with a simple error bound, and exactly modulo 2^64.
 */
final class CrossProduct {
    static final int MAX_DIMENSION = 10;

    /**
     * For each dimension and each order k, the terms of the minors of that order, k for each, in the order of the
     * expansion along the last row. A term is a subset of the columns, shifted by {@link #COLUMN_BITS}, and the column
     * that joins it.
     */
    private static final int[][][] TERMS = new int[MAX_DIMENSION + 1][][];

    private static final int COLUMN_BITS = 4;
    private static final int COLUMN_MASK = (1 << COLUMN_BITS) - 1;

    static {
        for (int m = 1; m <= MAX_DIMENSION; m++) {
            TERMS[m] = new int[m][];
            for (int order = 1; order < m; order++) {
                TERMS[m][order] = terms(m, order);
            }
        }
    }

    private CrossProduct() {}

    private static int[] terms(int dimension, int order) {
        int[] terms = new int[order << dimension];
        int count = 0;
        for (int subset = 0; subset < 1 << dimension; subset++) {
            for (int rest = Integer.bitCount(subset) == order ? subset : 0; rest != 0; rest &= rest - 1) {
                terms[count++] = (subset ^ (rest & -rest)) << COLUMN_BITS | Integer.numberOfTrailingZeros(rest);
            }
        }
        return Arrays.copyOf(terms, count);
    }

    private static int subset(int term) {
        return term >>> COLUMN_BITS | 1 << (term & COLUMN_MASK);
    }

    /**
     * The roundings behind one term of a determinant whose last row is a further point: two for each entry, and k for
     * the expansion of order k. With rows of 1-norm at most 1, the terms' absolute values sum to at most 1.
     */
    static int roundings(int dimension) {
        return 2 * dimension + dimension * (dimension + 1) / 2;
    }

    static double[] approximate(Points points, int[] rows) {
        int m = points.dimension;
        double[] coordinates = points.coordinates;
        double[] minors = new double[1 << m];
        minors[0] = 1;
        for (int order = 1; order < m; order++) {
            int[] terms = TERMS[m][order];
            int row = rows[order - 1] * m;
            double sum = 0;
            for (int i = 0, left = order; i < terms.length; i++) {
                sum = coordinates[row + (terms[i] & COLUMN_MASK)] * minors[terms[i] >>> COLUMN_BITS] - sum;
                if (--left == 0) {
                    minors[subset(terms[i])] = sum;
                    sum = 0;
                    left = order;
                }
            }
        }
        double[] cross = new double[m];
        for (int j = 0; j < m; j++) {
            cross[j] = (1 - 2 * (j & 1)) * minors[minors.length - 1 - (1 << j)];
        }
        return cross;
    }

    static long[] wrapped(Points points, int[] rows) {
        int m = points.dimension;
        long[] minors = new long[1 << m];
        minors[0] = 1;
        for (int order = 1; order < m; order++) {
            for (int term : TERMS[m][order]) {
                long entry = points.columns[term & COLUMN_MASK].low(rows[order - 1]);
                minors[subset(term)] = entry * minors[term >>> COLUMN_BITS] - minors[subset(term)];
            }
        }
        long[] cross = new long[m];
        for (int j = 0; j < m; j++) {
            cross[j] = (1 - 2 * (j & 1)) * minors[minors.length - 1 - (1 << j)];
        }
        return cross;
    }
}
