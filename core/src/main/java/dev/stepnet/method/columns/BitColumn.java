package dev.stepnet.method.columns;

import java.util.Arrays;
import java.util.List;

/** A column of zeros and ones. Products with many such columns take eight rows a step, through tables of subset sums. */
public interface BitColumn {
    /** The entries, 64 to a word from the lowest bit up, with zeros past the end. Not to be changed. */
    long[] bits();

    default boolean has(int row) {
        return (bits()[row >>> 6] >>> row & 1) != 0;
    }

    /** The work of {@link #products} or {@link #combine}. */
    static long work(int rows, int columns) {
        return (rows + 64L) * (160 + columns) / 8;
    }

    /** The product of a vector with each column. */
    static double[] products(double[] vector, List<? extends BitColumn> columns) {
        long[][] bits = columns.stream().map(BitColumn::bits).toArray(long[][]::new);
        double[] products = new double[bits.length];
        double[] sums = new double[8 * 256];
        for (int word = 0; 64 * word < vector.length; word++) {
            for (int bit = 0; bit < 64 && 64 * word + bit < vector.length; bit++) {
                double entry = vector[64 * word + bit];
                int half = 1 << (bit & 7);
                for (int i = bit >>> 3 << 8, end = i + half; i < end; i++) {
                    sums[i + half] = sums[i] + entry;
                }
            }
            for (int j = 0; j < bits.length; j++) {
                int low = (int) bits[j][word];
                int high = (int) (bits[j][word] >>> 32);
                products[j] += ((sums[low & 255] + sums[256 + (low >>> 8 & 255)])
                                + (sums[512 + (low >>> 16 & 255)] + sums[768 + (low >>> 24)]))
                        + ((sums[1024 + (high & 255)] + sums[1280 + (high >>> 8 & 255)])
                                + (sums[1536 + (high >>> 16 & 255)] + sums[1792 + (high >>> 24)]));
            }
        }
        return products;
    }

    /** The sum of the columns, each times its weight. */
    static double[] combine(double[] weights, List<? extends BitColumn> columns, int rows) {
        long[][] bits = columns.stream().map(BitColumn::bits).toArray(long[][]::new);
        double[] result = new double[rows];
        double[] sums = new double[8 * 256];
        for (int word = 0; 64 * word < rows; word++) {
            Arrays.fill(sums, 0);
            for (int j = 0; j < bits.length; j++) {
                long entries = bits[j][word];
                for (int part = 0; part < 8; part++) {
                    sums[part << 8 | ((int) (entries >>> (8 * part)) & 255)] += weights[j];
                }
            }
            for (int bit = Math.min(63, rows - 1 - 64 * word); bit >= 0; bit--) {
                int half = 1 << (bit & 7);
                double total = 0;
                for (int i = bit >>> 3 << 8, end = i + half; i < end; i++) {
                    total += sums[i + half];
                    sums[i] += sums[i + half];
                }
                result[64 * word + bit] = total;
            }
        }
        return result;
    }
}
