package dev.stepnet.exact;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.stream.DoubleStream;

/** The constants of the error bounds that let doubles decide and prune. */
public final class Rounding {
    /**
     * Twice the unit roundoff. A chain of n operations errs by less than n x EPSILON relatively, with room to spare
     * for second-order terms and for rounding in the bound itself.
     */
    public static final double EPSILON = 0x1p-52;

    /** Exceeds the sum of all underflow errors in any computation on values scaled to at most 1. */
    public static final double TINY = 0x1p-900;

    private static final int DIGITS_IN_A_LONG = 18;

    /** Those that a double holds exactly. */
    private static final double[] POWERS_OF_TEN =
            DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();

    private Rounding() {}

    /** Within a relative {@link #EPSILON} plus underflow. The JDK goes through text for numbers of 16 digits. */
    public static double toDouble(BigDecimal value) {
        int scale = value.scale();
        return scale >= 0 && scale < POWERS_OF_TEN.length && value.precision() <= DIGITS_IN_A_LONG
                ? value.scaleByPowerOfTen(scale).longValue() / POWERS_OF_TEN[scale]
                : value.doubleValue();
    }

    /** The value divided by 2^shift, within a relative {@link #EPSILON} plus underflow. */
    public static double toDouble(BigInteger value, int shift) {
        int excess = Math.max(0, value.bitLength() - 2 * Long.SIZE);
        return Math.scalb(value.shiftRight(excess).doubleValue(), excess - shift);
    }

    /** A quotient of integers of any size, within a few roundings. */
    public static double ratio(BigInteger numerator, BigInteger denominator) {
        int shift = denominator.bitLength();
        return toDouble(numerator, shift) / toDouble(denominator, shift);
    }

    /** {@link Math#scalb}, which is slow on some JDKs, with a short way for ordinary exponents. */
    public static double scale(double value, int exponent) {
        return Math.abs(exponent) < Double.MAX_EXPONENT
                ? value * Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << 52)
                : Math.scalb(value, exponent);
    }

    /** A lower bound on a non-negative result of so many roundings, each of them relative to that result. */
    public static double down(double value, long roundings) {
        return Math.max(0, value * (1 - (roundings + 1) * EPSILON) - TINY);
    }

    /** Takes a weight as 0 if it may have underflowed, since a large loss would magnify that error. */
    public static double flush(double weight) {
        return weight < Double.MIN_NORMAL ? 0 : weight;
    }

    /** Passes a bound on. One that is not a number fails every comparison, and could make a search lose its tasks. */
    public static double requireNumber(double bound) {
        if (Double.isNaN(bound)) {
            throw new IllegalStateException("a lower bound is not a number");
        }
        return bound;
    }
}
