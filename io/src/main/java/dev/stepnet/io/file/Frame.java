package dev.stepnet.io.file;

import java.util.Arrays;
import java.util.List;

/**
 * A table that another program holds in memory, as typed columns of one length. The arrays are shared, and nobody
 * changes them.
 */
public record Frame(int rows, List<String> names, List<Values> columns) {
    /** Stands for a missing whole number or moment. */
    public static final long MISSING = Long.MIN_VALUE;

    /** The cells of one column. */
    public sealed interface Values {}

    /** Each stands for its shortest decimal. NaN is missing. */
    public record Doubles(double[] values) implements Values {
        /** Gaps aside. */
        public boolean isFinite() {
            return Arrays.stream(values).noneMatch(Double::isInfinite);
        }
    }

    public record WholeNumbers(long[] values) implements Values {}

    /** Moments in UTC, in units of 10^-decimals seconds since 1970. */
    public record Moments(long[] ticks, int decimals) implements Values {}

    /**
     * Texts, each as its position among the different ones. A negative position is missing.
     *
     * @param literal whether each is a word whatever it looks like, instead of being read as a cell of a text file is
     */
    public record Texts(List<String> distinct, int[] positions, boolean literal) implements Values {}
}
