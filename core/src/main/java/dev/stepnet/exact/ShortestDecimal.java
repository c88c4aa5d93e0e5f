package dev.stepnet.exact;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Rounds a double to ever more digits, until they round back to it. */
final class ShortestDecimal {
    /** No two decimals of this many digits round to one normal double. */
    private static final int SURE_DIGITS = 15;

    /** A longer column is shared among the cores. */
    private static final int BLOCK = 1 << 16;

    private static final int SCALE_BITS = 6;
    private static final int FRACTION_BITS = 52;
    private static final long LEADING_BIT = 1L << FRACTION_BITS;
    private static final long[] POWERS_OF_FIVE =
            LongStream.iterate(1, power -> 5 * power).limit(26).toArray();

    private ShortestDecimal() {}

    static BigDecimal of(double value) {
        BigDecimal quick = inLongs(value);
        return quick == null ? inDecimals(value) : quick;
    }

    static BigDecimal inDecimals(double value) {
        BigDecimal printed = BigDecimal.valueOf(value).stripTrailingZeros();
        if (printed.precision() <= SURE_DIGITS && Math.abs(value) >= Double.MIN_NORMAL) {
            return printed;
        }
        BigDecimal exact = new BigDecimal(value);
        for (int digits = Math.abs(value) >= Double.MIN_NORMAL ? SURE_DIGITS : 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (Double.parseDouble(rounded.toString()) == value) {
                return rounded.stripTrailingZeros();
            }
        }
    }

    /** The same for values of ordinary size, whose product with a power of ten fits in 128 bits. Null for others. */
    static @Nullable BigDecimal inLongs(double value) {
        if (!isOrdinary(value)) {
            return null;
        }
        long packed = packed(value);
        return BigDecimal.valueOf(digits(packed), scale(packed));
    }

    /** Fills in the digits and the scale of each value, which for most needs no object. */
    static void ofAll(double[] values, long[] digits, short[] scales) {
        IntStream.rangeClosed(0, values.length / BLOCK)
                .parallel()
                .forEach(block ->
                        ofRange(values, block * BLOCK, Math.min(values.length, (block + 1) * BLOCK), digits, scales));
    }

    private static void ofRange(double[] values, int from, int to, long[] digits, short[] scales) {
        for (int i = from; i < to; i++) {
            if (isOrdinary(values[i])) {
                long packed = packed(values[i]);
                digits[i] = digits(packed);
                scales[i] = (short) scale(packed);
            } else {
                BigDecimal decimal = inDecimals(values[i]);
                digits[i] = decimal.unscaledValue().longValueExact();
                scales[i] = (short) decimal.scale();
            }
        }
    }

    private static boolean isOrdinary(double value) {
        return (Math.abs(value) >= 1e-7 && Math.abs(value) < 1e13) || value == 0;
    }

    private static long digits(long packed) {
        return packed >> SCALE_BITS;
    }

    private static int scale(long packed) {
        return (int) (packed << (Long.SIZE - SCALE_BITS) >> (Long.SIZE - SCALE_BITS));
    }

    /** At most 17 digits take 58 bits with their sign, which leaves six for a scale from -12 to 25. */
    private static long packed(double value) {
        if (value == 0) {
            return 0;
        }
        if (value == Math.rint(value)) {
            return stripped((long) value, 0);
        }
        int exponent = Math.getExponent(value);
        long significand = (Double.doubleToRawLongBits(value) & (LEADING_BIT - 1)) | LEADING_BIT;
        // 1233 / 4096 is the logarithm of 2, so this starts at the sure digits or at one fewer.
        for (int scale = SURE_DIGITS - 2 - ((exponent * 1233) >> 12); ; scale++) {
            // The value x 10^scale is significand x five / 2^shift, and the next double is five further.
            long five = POWERS_OF_FIVE[scale];
            int shift = FRACTION_BITS - exponent - scale;
            long low = significand * five;
            long digits = (Math.multiplyHigh(significand, five) << (Long.SIZE - shift)) | (low >>> shift);
            long below = low & ((1L << shift) - 1);
            long above = (1L << shift) - below;
            // Five is odd, so no decimal is half way. Under a power of two the doubles are twice as close, but that
            // changes the digits of none in this range.
            if (2 * Math.min(above, below) < five) {
                // To the nearest, and half to even. Direction and sign are random, so neither takes a branch.
                long rounded = digits + ((above - below - (digits & 1)) >>> (Long.SIZE - 1));
                long sign = Double.doubleToRawLongBits(value) >> (Long.SIZE - 1);
                return stripped((rounded ^ sign) - sign, scale);
            }
        }
    }

    private static long stripped(long digits, int scale) {
        long rest = digits;
        int places = scale;
        for (; rest % 10_000 == 0; rest /= 10_000) {
            places -= 4;
        }
        for (; rest % 10 == 0; rest /= 10) {
            places--;
        }
        return (rest << SCALE_BITS) | (places & ((1 << SCALE_BITS) - 1));
    }
}
