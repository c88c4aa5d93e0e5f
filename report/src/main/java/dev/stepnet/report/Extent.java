package dev.stepnet.report;

import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.Stream;

/** The least and the greatest of some numbers. */
record Extent(BigDecimal low, BigDecimal high) {
    private static final int DIGITS_OF_SPAN = 3;

    /** Only 0, if there are none. */
    static Extent of(Stream<BigDecimal> values) {
        return values.map(value -> new Extent(value, value))
                .reduce(Extent::union)
                .orElse(new Extent(BigDecimal.ZERO, BigDecimal.ZERO));
    }

    Extent union(Extent other) {
        return new Extent(low.min(other.low), high.max(other.high));
    }

    /** Grows towards another extent, by at most half of its own span each way: one steep law must not flatten the data. */
    Extent towards(Extent other) {
        Extent most = span().signum() == 0 ? other : padded(50);
        return union(new Extent(other.low.max(most.low), other.high.min(most.high)));
    }

    boolean holds(BigDecimal value) {
        return low.compareTo(value) <= 0 && value.compareTo(high) <= 0;
    }

    /** 0 at the low end and 1 at the high end of an extent that has a span. */
    double share(BigDecimal value) {
        return value.subtract(low).divide(span(), MathContext.DECIMAL64).doubleValue();
    }

    BigDecimal span() {
        return high.subtract(low);
    }

    /** With a margin of some hundredths of the span on each side. A single value gets room to stand in. */
    Extent padded(int percent) {
        BigDecimal margin = span().multiply(BigDecimal.valueOf(percent, 2), new MathContext(2));
        if (margin.signum() == 0) {
            margin = low.signum() == 0 ? BigDecimal.ONE : low.abs().min(BigDecimal.ONE);
        }
        Extent wide = new Extent(low.subtract(margin), high.add(margin));
        return new Extent(wide.shorten(wide.low, RoundingMode.FLOOR), wide.shorten(wide.high, RoundingMode.CEILING));
    }

    /** Drops the digits that are too fine to see in an extent that has a span. */
    BigDecimal shorten(BigDecimal value, RoundingMode mode) {
        return value.setScale(DIGITS_OF_SPAN - Decimals.exponent(span()), mode);
    }
}
