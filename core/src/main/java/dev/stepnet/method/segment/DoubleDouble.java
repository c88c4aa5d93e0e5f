package dev.stepnet.method.segment;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.table.IntegerColumn;
import java.math.BigInteger;

/**
 * A number as the sum of two doubles, the second within a rounding of the first. With u = 2^-53, and apart from
 * underflow, a sum errs by at most 4 u^2 of its terms' sizes, a product by 8 u^2 of its own, and a quotient by 16 u^2.
 */
record DoubleDouble(double high, double low) {
    static final DoubleDouble ONE = new DoubleDouble(1, 0);

    private static final int HALF_BITS = 60;

    /** {@link IntegerColumn#scaled} within a relative 5 u^2. */
    static DoubleDouble scaled(IntegerColumn feature, int row) {
        Integers values = feature.values();
        if (values.isSmall()) {
            return of(values.low(row), -values.bits());
        }
        BigInteger size = values.get(row).abs();
        int excess = Math.max(0, size.bitLength() - 2 * HALF_BITS);
        long upper = size.shiftRight(excess + HALF_BITS).longValue();
        long lower = size.shiftRight(excess).longValue() & ((1L << HALF_BITS) - 1);
        int sign = values.signum(row);
        return of(sign * upper, excess + HALF_BITS - values.bits()).plus(of(sign * lower, excess - values.bits()));
    }

    private static DoubleDouble of(long value, int exponent) {
        double high = (double) value;
        return new DoubleDouble(
                Rounding.scale(high, exponent), Rounding.scale((double) (value - (long) high), exponent));
    }

    /** The exact sum of two doubles (Knuth's two-sum). */
    static DoubleDouble sum(double a, double b) {
        double sum = a + b;
        double taken = sum - a;
        return new DoubleDouble(sum, (a - (sum - taken)) + (b - taken));
    }

    DoubleDouble plus(DoubleDouble other) {
        DoubleDouble top = sum(high, other.high);
        return sum(top.high, top.low + (low + other.low));
    }

    DoubleDouble minus(DoubleDouble other) {
        return plus(new DoubleDouble(-other.high, -other.low));
    }

    DoubleDouble times(DoubleDouble other) {
        double product = high * other.high;
        return sum(product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
    }

    DoubleDouble over(DoubleDouble other) {
        double quotient = high / other.high;
        double rest = Math.fma(-quotient, other.high, high) + (low - quotient * other.low);
        return sum(quotient, rest / other.high);
    }
}
