package dev.stepnet.data;

import dev.stepnet.exact.Fractions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An immutable column of exact decimals, stored compactly. */
public final class Column {
    /** The scale that marks a value kept in {@link #large}. */
    private static final short LARGE = Short.MIN_VALUE;

    private final long[] unscaled;
    private final short[] scales;
    private final BigDecimal[] large;

    private Column(long[] unscaled, short[] scales, BigDecimal[] large) {
        this.unscaled = unscaled;
        this.scales = scales;
        this.large = large;
    }

    /** Reads each double as the shortest decimal that rounds to it, so {@code 0.1} is one tenth. */
    public static Column of(double... values) {
        Builder builder = builder();
        for (double value : values) {
            if (!Double.isFinite(value)) {
                throw new BadInputException("row " + (builder.size + 1) + " is " + value + ", not a finite number");
            }
            builder.add(Fractions.shortestDecimal(value));
        }
        return builder.build();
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
        return scales[row] == LARGE ? large[(int) unscaled[row]] : BigDecimal.valueOf(unscaled[row], scales[row]);
    }

    /** Collects a column one value at a time. */
    public static final class Builder {
        private long[] unscaled = new long[16];
        private short[] scales = new short[16];
        private final List<BigDecimal> large = new ArrayList<>();
        private int size;

        private Builder() {}

        /**
         * Appends a value.
         *
         * @throws BadInputException if the value or the row count is beyond {@link Limits}
         */
        public Builder add(BigDecimal value) {
            if (size == Limits.rows()) {
                throw new BadInputException("more than the limit of " + Limits.rows() + " rows");
            }
            long exponent = (long) value.precision() - value.scale() - 1;
            if (value.signum() != 0 && Math.abs(exponent) > Limits.exponent()) {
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

        public Column build() {
            return new Column(
                    Arrays.copyOf(unscaled, size), Arrays.copyOf(scales, size), large.toArray(BigDecimal[]::new));
        }
    }
}
