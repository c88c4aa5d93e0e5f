package dev.stepnet.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * Finds the value of a given rank without sorting. A value's key is its sign, its exponent and its leading digits, so a
 * lower key proves a lower value. Histograms narrow the keys down to one, and only its rows are compared as decimals.
 */
final class OrderStatistics {
    private static final int DIGITS = 15;
    private static final int MOST_BITS = 13;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(19).toArray();

    private final long[] keys;
    private final int[] counts;
    private final IntFunction<BigDecimal> values;

    /** Each row stands for its value as often as its count says. */
    OrderStatistics(long[] keys, int[] counts, IntFunction<BigDecimal> values) {
        this.keys = keys;
        this.counts = counts;
        this.values = values;
    }

    static long key(BigDecimal value) {
        BigDecimal cut = value.round(new MathContext(DIGITS, RoundingMode.DOWN));
        return key(cut.unscaledValue().longValueExact(), cut.scale());
    }

    /** For a value within {@link Limits}, of at most 18 digits. Two keys differ by less than the greatest long. */
    static long key(long unscaled, int scale) {
        long size = Math.abs(unscaled);
        // 1233 / 4096 is the logarithm of 2, so this is the number of digits or one fewer.
        int digits = ((Long.SIZE - Long.numberOfLeadingZeros(size)) * 1233) >> 12;
        digits += (int) ((POWERS_OF_TEN[digits] - 1 - size) >>> (Long.SIZE - 1));
        long leading = digits > DIGITS ? size / POWERS_OF_TEN[digits - DIGITS] : size * POWERS_OF_TEN[DIGITS - digits];
        return Long.signum(unscaled) * ((digits - scale + Limits.exponent()) * POWERS_OF_TEN[DIGITS] + leading);
    }

    /** The rank counts from 0, and is less than the sum of the counts. */
    BigDecimal at(long rank) {
        int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(keys.length));
        long[] histogram = new long[1 << bits];
        long least = Arrays.stream(keys).min().orElseThrow();
        long span = Arrays.stream(keys).max().orElseThrow() - least;
        long left = rank;
        while (span > 0) {
            int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(span) - bits);
            tally(histogram, least, span, shift);
            int bin = 0;
            while (left >= histogram[bin]) {
                left -= histogram[bin++];
            }
            least += (long) bin << shift;
            span = (1L << shift) - 1;
        }
        return among(least, left);
    }

    private void tally(long[] histogram, long least, long span, int shift) {
        Arrays.fill(histogram, 0);
        for (int row = 0; row < keys.length; row++) {
            long above = keys[row] - least;
            if (Long.compareUnsigned(above, span) <= 0) {
                histogram[(int) (above >>> shift)] += counts[row];
            }
        }
    }

    private BigDecimal among(long key, long rank) {
        Map<BigDecimal, long[]> tied = new TreeMap<>();
        for (int row = 0; row < keys.length; row++) {
            if (keys[row] == key) {
                tied.computeIfAbsent(values.apply(row), value -> new long[1])[0] += counts[row];
            }
        }
        long left = rank;
        for (Map.Entry<BigDecimal, long[]> value : tied.entrySet()) {
            left -= value.getValue()[0];
            if (left < 0) {
                return value.getKey();
            }
        }
        throw new IllegalArgumentException("there is no value of rank " + rank);
    }
}
