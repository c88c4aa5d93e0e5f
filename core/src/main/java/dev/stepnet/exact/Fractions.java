package dev.stepnet.exact;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** Conversions between exact fractions, decimals and doubles. */
public final class Fractions {
    private static final BigInteger FIVE = BigInteger.valueOf(5);
    private static final int DOUBLE_BITS = 53;

    private Fractions() {}

    public static BigFraction of(BigDecimal value) {
        BigInteger power = BigInteger.TEN.pow(Math.abs(value.scale()));
        return value.scale() >= 0
                ? BigFraction.of(value.unscaledValue(), power)
                : BigFraction.of(value.unscaledValue().multiply(power));
    }

    public static BigFraction powerOfTwo(int exponent) {
        BigInteger power = BigInteger.ONE.shiftLeft(Math.abs(exponent));
        return exponent >= 0 ? BigFraction.of(power) : BigFraction.of(BigInteger.ONE, power);
    }

    public static BigDecimal round(BigFraction value, MathContext context) {
        return new BigDecimal(value.getNumerator()).divide(new BigDecimal(value.getDenominator()), context);
    }

    /** The value as a decimal, if it has a finite one. */
    public static Optional<BigDecimal> exactDecimal(BigFraction value) {
        BigInteger rest = value.getDenominator().abs();
        int twos = rest.getLowestSetBit();
        rest = rest.shiftRight(twos);
        if (twos > 0 && rest.equals(BigInteger.ONE)) {
            // Every float is of this form. Its numerator is odd, so the digits end in 5 and no zero needs stripping.
            BigInteger digits = value.getNumerator().abs().multiply(FIVE.pow(twos));
            return Optional.of(new BigDecimal(value.signum() < 0 ? digits.negate() : digits, twos));
        }
        if (FIVE.modPow(BigInteger.valueOf(rest.bitLength()), rest).signum() != 0) {
            return Optional.empty();
        }
        return Optional.of(round(value, MathContext.UNLIMITED).stripTrailingZeros());
    }

    /** Exact text: a plain decimal where there is one, otherwise {@code p/q} with q positive. */
    public static String text(BigFraction value) {
        BigInteger denominator = value.getDenominator().abs();
        if (denominator.bitCount() == 1
                && denominator.bitLength() <= Long.SIZE
                && value.getNumerator().bitLength() < Long.SIZE - 1) {
            return binaryText(
                    value.signum() < 0, Math.abs(value.getNumerator().longValue()), denominator.getLowestSetBit());
        }
        return exactDecimal(value)
                .map(BigDecimal::toPlainString)
                .orElseGet(() ->
                        (value.signum() < 0 ? "-" : "") + value.getNumerator().abs() + "/"
                                + value.getDenominator().abs());
    }

    /** The digits of {@code numerator / 2^twos}, for up to 63 twos. Nearly all numbers of a compiled model are such. */
    private static String binaryText(boolean negative, long numerator, int twos) {
        if (twos == 0) {
            return Long.toString(negative ? -numerator : numerator);
        }
        StringBuilder text = new StringBuilder(twos + 22);
        text.append(negative ? "-" : "").append(numerator >>> twos).append('.');
        // The rest is in units of 2^-63, so the whole part of ten times it is the high word of twenty times it.
        for (long rest = (numerator << (63 - twos)) & Long.MAX_VALUE; rest != 0; rest = (rest * 10) & Long.MAX_VALUE) {
            text.append((char) ('0' + Math.multiplyHigh(rest, 20)));
        }
        return text.toString();
    }

    /** The shortest decimal that rounds to a finite double. {@code Double.toString} is longer on some JDKs. */
    public static BigDecimal shortestDecimal(double value) {
        return ShortestDecimal.of(value);
    }

    /** Fills in the unscaled value and the scale of each {@link #shortestDecimal}. */
    public static void shortestDecimals(double[] values, long[] unscaled, short[] scales) {
        ShortestDecimal.ofAll(values, unscaled, scales);
    }

    /** As {@code doubleValue}, which before Java 21 prints and parses a value of more than 15 digits. */
    public static double nearest(BigDecimal value) {
        return value.scale() < 0 || value.signum() == 0
                ? value.doubleValue()
                : nearest(
                        value.unscaledValue(),
                        BigDecimal.ONE.setScale(value.scale()).unscaledValue());
    }

    /** The double nearest to a quotient, which need not be in lowest terms. The denominator is positive. */
    public static double nearest(BigInteger numerator, BigInteger denominator) {
        if (Math.max(numerator.bitLength(), denominator.bitLength()) <= DOUBLE_BITS) {
            return (double) numerator.longValue() / denominator.longValue();
        }
        BigInteger size = numerator.abs();
        int shift = DOUBLE_BITS + 4 - size.bitLength() + denominator.bitLength();
        if (Math.abs(shift) >= Double.MAX_EXPONENT) {
            return BigFraction.of(numerator, denominator).doubleValue();
        }
        BigInteger[] division =
                size.shiftLeft(Math.max(0, shift)).divideAndRemainder(denominator.shiftLeft(Math.max(0, -shift)));
        // The quotient has bits to spare, and the last records any remainder. So the cast rounds as the whole would.
        long bits = division[0].longValue() | division[1].signum();
        return Rounding.scale((double) (numerator.signum() * bits), -shift);
    }

    /** The least double that is not below the value. */
    public static double roundUp(BigFraction value) {
        double near = Math.max(value.doubleValue(), -Double.MAX_VALUE);
        return Double.isFinite(near) && BigFraction.from(near).compareTo(value) < 0 ? Math.nextUp(near) : near;
    }

    /** The greatest double that is not above the value. */
    public static double roundDown(BigFraction value) {
        return 0.0 - roundUp(value.negate());
    }

    public static BigFraction min(BigFraction a, BigFraction b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    public static BigFraction max(BigFraction a, BigFraction b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    /** The least positive integer whose product with each value is an integer. */
    public static BigInteger commonDenominator(BigFraction... values) {
        BigInteger common = BigInteger.ONE;
        for (BigFraction value : values) {
            common = leastMultiple(common, value.getDenominator().abs());
        }
        return common;
    }

    /** The least common multiple of two positive integers. */
    public static BigInteger leastMultiple(BigInteger a, BigInteger b) {
        if (a.bitCount() == 1 && b.bitCount() == 1) {
            return a.max(b);
        }
        return a.equals(b) || b.equals(BigInteger.ONE) || a.mod(b).signum() == 0
                ? a
                : a.equals(BigInteger.ONE) ? b : a.multiply(b.divide(a.gcd(b)));
    }

    /** The values times {@code common}, which must be a multiple of each denominator. */
    public static BigInteger[] numerators(BigInteger common, BigFraction... values) {
        BigInteger[] result = new BigInteger[values.length];
        for (int i = 0; i < values.length; i++) {
            BigInteger denominator = values[i].getDenominator();
            result[i] = denominator.equals(common)
                    ? values[i].getNumerator()
                    : values[i]
                            .getNumerator()
                            .multiply(denominator.equals(BigInteger.ONE) ? common : common.divide(denominator));
        }
        return result;
    }
}
