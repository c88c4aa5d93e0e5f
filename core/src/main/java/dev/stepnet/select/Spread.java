package dev.stepnet.select;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A standard deviation that outliers do not inflate. */
final class Spread {
    /** The median size of a standard normal number. */
    private static final double NORMAL_MEDIAN = 0.6745;

    private Spread() {}

    /**
     * The spread about 0 of values that each occurred some number of times, from their median size. Where most are 0,
     * it is their mean size.
     */
    static double of(double[] values, IntUnaryOperator counts) {
        double[] sizes = Arrays.stream(values).map(Math::abs).sorted().toArray();
        long total =
                IntStream.range(0, values.length).mapToLong(counts::applyAsInt).sum();
        if (total == 0) {
            return 0;
        }
        int low = 0;
        for (int high = sizes.length - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (2 * atMost(sizes[middle], values, counts) > total) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        double mean = IntStream.range(0, values.length)
                        .mapToDouble(i -> counts.applyAsInt(i) * Math.abs(values[i]))
                        .sum()
                / (double) total;
        // A size that is only the rounding of a law counts as 0.
        return sizes[low] > 1e-9 * mean ? sizes[low] / NORMAL_MEDIAN : mean;
    }

    private static long atMost(double size, double[] values, IntUnaryOperator counts) {
        long found = 0;
        for (int i = 0; i < values.length; i++) {
            found += Math.abs(values[i]) <= size ? counts.applyAsInt(i) : 0;
        }
        return found;
    }
}
