package dev.stepnet.geometry;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The vector orthogonal to m - 1 points in m dimensions, by Laplace expansion over subsets of the columns. It has no
 * division, so the same steps work in doubles, with a simple error bound, and exactly modulo 2^64.
 */
final class CrossProduct {
    static final int MAX_DIMENSION = 10;

    /** For each dimension, the subsets of its columns with 1 to m - 1 members, smallest first. */
    private static final int[][] SUBSETS = IntStream.rangeClosed(0, MAX_DIMENSION)
            .mapToObj(CrossProduct::subsets)
            .toArray(int[][]::new);

    private CrossProduct() {}

    private static int[] subsets(int dimension) {
        int[] keyed = new int[Math.max(0, (1 << dimension) - 2)];
        for (int i = 0; i < keyed.length; i++) {
            keyed[i] = Integer.bitCount(i + 1) << MAX_DIMENSION | (i + 1);
        }
        Arrays.sort(keyed);
        for (int i = 0; i < keyed.length; i++) {
            keyed[i] &= (1 << MAX_DIMENSION) - 1;
        }
        return keyed;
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
        for (int subset : SUBSETS[m]) {
            int row = rows[Integer.bitCount(subset) - 1] * m;
            double sum = 0;
            for (int rest = subset; rest != 0; rest &= rest - 1) {
                sum = coordinates[row + Integer.numberOfTrailingZeros(rest)] * minors[subset ^ (rest & -rest)] - sum;
            }
            minors[subset] = sum;
        }
        double[] cross = new double[m];
        for (int j = 0; j < m; j++) {
            cross[j] = (1 - 2 * (j & 1)) * minors[minors.length - 1 - (1 << j)];
        }
        return cross;
    }

    static long[] wrapped(Points points, int[] rows) {
        int m = points.dimension;
        long[] entries = new long[m * m];
        for (int i = 0; i < m - 1; i++) {
            for (int j = 0; j < m; j++) {
                entries[i * m + j] = points.columns[j].low(rows[i]);
            }
        }
        long[] minors = new long[1 << m];
        minors[0] = 1;
        for (int subset : SUBSETS[m]) {
            int row = (Integer.bitCount(subset) - 1) * m;
            long sum = 0;
            for (int rest = subset; rest != 0; rest &= rest - 1) {
                sum = entries[row + Integer.numberOfTrailingZeros(rest)] * minors[subset ^ (rest & -rest)] - sum;
            }
            minors[subset] = sum;
        }
        long[] cross = new long[m];
        for (int j = 0; j < m; j++) {
            cross[j] = (1 - 2 * (j & 1)) * minors[minors.length - 1 - (1 << j)];
        }
        return cross;
    }
}
