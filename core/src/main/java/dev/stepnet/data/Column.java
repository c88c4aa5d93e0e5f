package dev.stepnet.data;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.ScaledIntegers;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * An immutable column of exact decimals, stored compactly. A row whose value is missing holds a fill. The column knows
 * which rows those are, so that cross-validation can fill them from each fold's own training rows.
 */
public final class Column {
    /** The scale that marks a value kept in {@link #large}. */
    private static final short LARGE = Short.MIN_VALUE;

    private final long[] unscaled;
    private final short[] scales;
    private final BigDecimal[] large;

    private final BitSet missing;
    private final BigDecimal fill;

    /** Whether a caller chose the fill, which is otherwise the median. */
    private final boolean fillIsGiven;

    private Column(
            long[] unscaled, short[] scales, BigDecimal[] large, BitSet missing, BigDecimal fill, boolean fillIsGiven) {
        this.fillIsGiven = fillIsGiven;
        this.missing = missing;
        this.fill = fill;
        this.unscaled = unscaled;
        this.scales = scales;
        this.large = large;
    }

    /** Reads each double as the shortest decimal that rounds to it, so {@code 0.1} is one tenth. */
    public static Column of(double... values) {
        if (values.length > Limits.rows()) {
            throw tooManyRows();
        }
        for (int row = 0; row < values.length; row++) {
            if (!Double.isFinite(values[row])) {
                throw new BadInputException("row " + (row + 1) + " is " + values[row] + ", not a finite number");
            }
        }
        long[] unscaled = new long[values.length];
        short[] scales = new short[values.length];
        Fractions.shortestDecimals(values, unscaled, scales);
        return new Column(unscaled, scales, new BigDecimal[0], new BitSet(), BigDecimal.ZERO, false);
    }

    private static BadInputException tooManyRows() {
        return new BadInputException("more than the limit of " + Limits.rows() + " rows");
    }

    public static Column of(Iterable<BigDecimal> values) {
        Builder builder = builder();
        values.forEach(builder::add);
        return builder.build();
    }

    public static Builder builder() {
        return new Builder();
    }

    public int size() {
        return unscaled.length;
    }

    /** The exact value; trailing zeros are not kept. */
    public BigDecimal get(int row) {
        if (missing.get(row)) {
            return fill;
        }
        return scales[row] == LARGE ? large[(int) unscaled[row]] : BigDecimal.valueOf(unscaled[row], scales[row]);
    }

    /** Not API: the values as integers over the least power of ten that serves them all. */
    @SuppressWarnings("exports")
    public ScaledIntegers integers() {
        // Values that are all short, and stay so when they are brought to one scale, need no decimals on the way.
        boolean isCompact = large.length == 0 && missing.isEmpty();
        return (isCompact ? ScaledIntegers.ofShort(unscaled, scales) : Optional.<ScaledIntegers>empty())
                .orElseGet(() -> ScaledIntegers.of(size(), this::get));
    }

    public boolean isMissing(int row) {
        return missing.get(row);
    }

    public boolean hasMissing() {
        return !missing.isEmpty();
    }

    /** What a missing row holds or, if there is none, would hold. Unless another is given, it is the {@link #median}. */
    public BigDecimal fill() {
        return hasMissing() ? fill : median();
    }

    /** The same column with another value in the rows that are missing. */
    public Column filledWith(BigDecimal value) {
        return new Column(unscaled, scales, large, missing, of(List.of(value)).get(0), true);
    }

    /** The column in a table whose rows occurred so often. */
    Column counted(IntUnaryOperator counts) {
        return hasMissing() && !fillIsGiven
                ? new Column(unscaled, scales, large, missing, median(counts), false)
                : this;
    }

    /** The middle value of the rows that are not missing, or the mean of the middle two. It is 0 if there is no such row. */
    public BigDecimal median() {
        return median(row -> 1);
    }

    /** The {@link #median} of the column with each row repeated as often as its count says. */
    public BigDecimal median(IntUnaryOperator counts) {
        long[] keys = new long[size()];
        int[] repeats = new int[size()];
        long total = 0;
        for (int row = 0; row < keys.length; row++) {
            keys[row] = scales[row] == LARGE
                    ? OrderStatistics.key(get(row))
                    : OrderStatistics.key(unscaled[row], scales[row]);
            repeats[row] = isMissing(row) ? 0 : counts.applyAsInt(row);
            total += repeats[row];
        }
        if (total == 0) {
            return BigDecimal.ZERO;
        }
        List<BigDecimal> middle = new OrderStatistics(keys, repeats, this::get).between((total - 1) / 2, total / 2);
        BigDecimal lower = middle.get(0);
        BigDecimal upper = middle.get(middle.size() - 1);
        BigDecimal mean = lower.add(upper).divide(BigDecimal.valueOf(2), new MathContext(Limits.digits()));
        return hasAllowedExponent(mean) ? mean.stripTrailingZeros() : lower;
    }

    private static boolean hasAllowedExponent(BigDecimal value) {
        return value.signum() == 0 || Math.abs((long) value.precision() - value.scale() - 1) <= Limits.exponent();
    }

    /** Collects a column one value at a time. */
    public static final class Builder {
        private long[] unscaled = new long[16];
        private short[] scales = new short[16];
        private final List<BigDecimal> large = new ArrayList<>();
        private final BitSet missing = new BitSet();
        private int size;

        private Builder() {}

        /**
         * Appends a value.
         *
         * @throws BadInputException if the value or the row count is beyond {@link Limits}
         */
        public Builder add(BigDecimal value) {
            if (size == Limits.rows()) {
                throw tooManyRows();
            }
            if (!hasAllowedExponent(value)) {
                throw new BadInputException("the exponent is beyond the limit of +-" + Limits.exponent());
            }
            BigDecimal plain = value.stripTrailingZeros();
            if (plain.precision() > Limits.digits()) {
                throw new BadInputException("more than the limit of " + Limits.digits() + " significant digits");
            }
            if (size == unscaled.length) {
                unscaled = Arrays.copyOf(unscaled, 2 * size);
                scales = Arrays.copyOf(scales, 2 * size);
            }
            if (plain.precision() <= 18) {
                unscaled[size] = plain.scaleByPowerOfTen(plain.scale()).longValue();
                scales[size] = (short) plain.scale();
            } else {
                unscaled[size] = large.size();
                scales[size] = LARGE;
                large.add(plain);
            }
            size++;
            return this;
        }

        /** Appends a row without a value. It will hold the {@link Column#median} of the others. */
        public Builder addMissing() {
            add(BigDecimal.ZERO);
            missing.set(size - 1);
            return this;
        }

        public Column build() {
            Column column = new Column(
                    Arrays.copyOf(unscaled, size),
                    Arrays.copyOf(scales, size),
                    large.toArray(BigDecimal[]::new),
                    (BitSet) missing.clone(),
                    BigDecimal.ZERO,
                    false);
            return column.counted(row -> 1);
        }
    }
}
