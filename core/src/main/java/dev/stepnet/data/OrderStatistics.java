package dev.stepnet.data;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * Finds the values of given ranks without sorting. A value's key is its sign, its exponent and its leading digits, so a
 * lower key proves a lower value. Histograms narrow the keys down, and only the rows that are left are compared as decimals.
 */
final class OrderStatistics {
    private static final int DIGITS = 18;

    /** Of the 60 bits that those digits take, a key drops these, to make room for the exponent. */
    private static final int DROPPED_BITS = 10;

    private static final int KEPT_BITS = 50;
    private static final int MOST_BITS = 13;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(DIGITS + 1).toArray();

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
        long leading = (size * POWERS_OF_TEN[DIGITS - digits]) >>> DROPPED_BITS;
        return Long.signum(unscaled) * (((long) (digits - scale + Limits.exponent()) << KEPT_BITS) + leading);
    }

    /** The values of the ranks from one to another. Ranks count from 0, and are less than the sum of the counts. */
    List<BigDecimal> between(long first, long last) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (long key : keys) {
            least = Math.min(least, key);
            most = Math.max(most, key);
        }
        if (least == most) {
            return sorted(first, last);
        }
        // With at least two bits, the least and the greatest key fall into different bins.
        int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(keys.length));
        int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(most - least) - bits);
        long[] histogram = new long[1 << bits];
        for (int row = 0; row < keys.length; row++) {
            histogram[(int) ((keys[row] - least) >>> shift)] += counts[row];
        }
        List<BigDecimal> found = new ArrayList<>();
        long before = 0;
        for (int bin = 0; before <= last; before += histogram[bin++]) {
            long from = Math.max(first, before);
            long to = Math.min(last, before + histogram[bin] - 1);
            if (from <= to) {
                found.addAll(inBin(least, shift, bin).between(from - before, to - before));
            }
        }
        return found;
    }

    private OrderStatistics inBin(long least, int shift, int bin) {
        int[] found = new int[16];
        int size = 0;
        for (int row = 0; row < keys.length; row++) {
            if ((keys[row] - least) >>> shift == bin) {
                found = size < found.length ? found : Arrays.copyOf(found, 2 * size);
                found[size++] = row;
            }
        }
        int[] rows = found;
        long[] someKeys = new long[size];
        int[] someCounts = new int[size];
        for (int i = 0; i < size; i++) {
            someKeys[i] = keys[rows[i]];
            someCounts[i] = counts[rows[i]];
        }
        return new OrderStatistics(someKeys, someCounts, i -> values.apply(rows[i]));
    }

    private List<BigDecimal> sorted(long first, long last) {
        Map<BigDecimal, long[]> tied = new TreeMap<>();
        for (int row = 0; row < keys.length; row++) {
            tied.computeIfAbsent(values.apply(row), value -> new long[1])[0] += counts[row];
        }
        List<BigDecimal> found = new ArrayList<>();
        long through = 0;
        for (Map.Entry<BigDecimal, long[]> value : tied.entrySet()) {
            through += value.getValue()[0];
            while (first + found.size() < Math.min(through, last + 1)) {
                found.add(value.getKey());
            }
        }
        return found;
    }
}
