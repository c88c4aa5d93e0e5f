package dev.stepnet.io.text;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Decimal text, in both directions. Reading checks the limits first, since 1e999999999 would take minutes to expand. */
public final class Decimals {
    private static final Pattern NUMBER = Pattern.compile("([+-]?+(?:\\d++\\.?+\\d*+|\\.\\d++))(?:[eE]([+-]?+\\d++))?");
    private static final int LONGEST_SMALL = 24;
    private static final long ROOM_FOR_A_DIGIT = 100_000_000_000_000_000L;
    private static final int DIGITS_IN_A_DOUBLE = 17;
    private static final int DIGITS_KEPT_EXACT = 40;

    private Decimals() {}

    /**
     * Reads a number of a table or an option.
     *
     * @return null if the text is no number
     * @throws BadInputException if it is one beyond {@link Limits}
     */
    public static @Nullable BigDecimal parse(String text) {
        return parse(text, Limits.digits(), Limits.exponent());
    }

    /** As {@link #parse(String)}, with other limits. */
    public static @Nullable BigDecimal parse(String text, int maxDigits, int maxExponent) {
        BigDecimal small = parseSmall(text);
        if (small != null) {
            return small;
        }
        if (text.isEmpty() || text.charAt(0) > '9') {
            return null;
        }
        Matcher parts = NUMBER.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        if (text.length() > 2 * (maxDigits + maxExponent)) {
            throw tooManyDigits(text, maxDigits);
        }
        BigDecimal mantissa = new BigDecimal(parts.group(1)).stripTrailingZeros();
        if (mantissa.signum() == 0) {
            return BigDecimal.ZERO;
        }
        if (mantissa.precision() > maxDigits) {
            throw tooManyDigits(text, maxDigits);
        }
        BigInteger shift = parts.group(2) == null ? BigInteger.ZERO : new BigInteger(parts.group(2));
        if (shift.add(BigInteger.valueOf(exponent(mantissa))).abs().compareTo(BigInteger.valueOf(maxExponent)) > 0) {
            throw new BadInputException(Words.quote(text) + " has an exponent beyond the limit of +-" + maxExponent);
        }
        return mantissa.scaleByPowerOfTen(shift.intValueExact());
    }

    private static BadInputException tooManyDigits(String text, int maxDigits) {
        return new BadInputException(Words.quote(text) + " has more than the limit of " + maxDigits + " digits");
    }

    /** Nearly every cell is a plain decimal of up to 18 digits, which needs no pattern and cannot pass a limit. */
    private static @Nullable BigDecimal parseSmall(String text) {
        if (text.length() > LONGEST_SMALL) {
            return null;
        }
        boolean negative = text.startsWith("-");
        long unscaled = 0;
        int digits = 0;
        int point = -1;
        for (int i = negative ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= '0' && c <= '9' && unscaled < ROOM_FOR_A_DIGIT) {
                unscaled = 10 * unscaled + (c - '0');
                digits++;
            } else if (c == '.' && point < 0) {
                point = digits;
            } else {
                return null;
            }
        }
        return digits == 0 ? null : BigDecimal.valueOf(negative ? -unscaled : unscaled, point < 0 ? 0 : digits - point);
    }

    /** Whether the text is spelled as a number, of whatever size. */
    public static boolean isNumber(String text) {
        return isPlain(text) || NUMBER.matcher(text).matches();
    }

    private static boolean isPlain(String text) {
        int digits = 0;
        int points = 0;
        for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '.') {
                points++;
            } else if (c >= '0' && c <= '9') {
                digits++;
            } else {
                return false;
            }
        }
        return digits > 0 && points <= 1;
    }

    /** The power of ten of the leading digit. */
    public static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    /** The value without an exponent or trailing zeros, which are much quicker to cut from text than from digits. */
    public static String plain(BigDecimal value) {
        if (value.scale() > 0 && value.scale() <= PlainDigits.MOST && value.precision() <= PlainDigits.MOST) {
            return PlainDigits.of(value);
        }
        String text = value.toPlainString();
        if (text.indexOf('.') < 0) {
            return value.signum() == 0 ? "0" : text;
        }
        int end = text.length();
        while (text.charAt(end - 1) == '0') {
            end--;
        }
        return text.substring(0, text.charAt(end - 1) == '.' ? end - 1 : end);
    }

    /** The value itself if it is a decimal of moderate length; otherwise at least 17 digits, and at least 8 places. */
    public static BigDecimal of(BigFraction value, RoundingMode mode) {
        return quotient(new BigDecimal(value.getNumerator()), new BigDecimal(value.getDenominator()), mode);
    }

    /** As {@link #of}, for a fraction that need not be in lowest terms. */
    public static BigDecimal quotient(BigDecimal numerator, BigDecimal denominator, RoundingMode mode) {
        // Dividing to a scale spares the digit-by-digit stripping of zeros that dividing to a precision does.
        int scale = DIGITS_KEPT_EXACT - exponent(numerator) + exponent(denominator);
        BigDecimal wide = numerator.divide(denominator, scale, RoundingMode.DOWN);
        BigDecimal kept = wide.round(new MathContext(DIGITS_KEPT_EXACT, RoundingMode.DOWN));
        if (kept.multiply(denominator).compareTo(numerator) == 0) {
            return kept;
        }
        return numerator.divide(denominator, roundedScale(wide), mode);
    }

    /** As {@link #of}, for a decimal, and rounding to the nearest. */
    static BigDecimal shortened(BigDecimal exact) {
        if (exact.precision() <= DIGITS_KEPT_EXACT) {
            return exact;
        }
        // The digits beyond those kept can all be 0 only if as many bits are.
        if (exact.unscaledValue().getLowestSetBit() >= exact.precision() - DIGITS_KEPT_EXACT) {
            BigDecimal kept = exact.round(new MathContext(DIGITS_KEPT_EXACT, RoundingMode.DOWN));
            if (kept.compareTo(exact) == 0) {
                return kept;
            }
        }
        return exact.setScale(roundedScale(exact), RoundingMode.HALF_EVEN);
    }

    private static int roundedScale(BigDecimal value) {
        return Math.max(DIGITS_IN_A_DOUBLE - 1 - exponent(value), 8);
    }
}
