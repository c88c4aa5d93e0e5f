package dev.stepnet.segment;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.table.Feature;
import java.math.BigInteger;

/**
 * A number as the sum of two doubles, the second within a rounding of the first. With u = 2^-53, and apart from
 * underflow, a sum errs by at most 4 u^2 of its terms' sizes, a product by 8 u^2 of its own, and a quotient by 16 u^2.
 */
record Wide(double high, double low) {
    static final Wide ONE = new Wide(1, 0);

    private static final int HALF_BITS = 60;

    /** {@link Feature#scaled} within a relative 5 u^2. */
    static Wide scaled(Feature feature, int row) {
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

    private static Wide of(long value, int exponent) {
        double high = (double) value;
        return new Wide(Rounding.scale(high, exponent), Rounding.scale((double) (value - (long) high), exponent));
    }

    /** The exact sum of two doubles (Knuth's two-sum). */
    static Wide sum(double a, double b) {
        double sum = a + b;
        double taken = sum - a;
        return new Wide(sum, (a - (sum - taken)) + (b - taken));
    }

    Wide plus(Wide other) {
        Wide top = sum(high, other.high);
        return sum(top.high, top.low + (low + other.low));
    }

    Wide minus(Wide other) {
        return plus(new Wide(-other.high, -other.low));
    }

    Wide times(Wide other) {
        double product = high * other.high;
        return sum(product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
    }

    Wide over(Wide other) {
        double quotient = high / other.high;
        double rest = Math.fma(-quotient, other.high, high) + (low - quotient * other.low);
        return sum(quotient, rest / other.high);
    }
}
