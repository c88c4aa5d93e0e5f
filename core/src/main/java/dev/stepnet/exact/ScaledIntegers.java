package dev.stepnet.exact;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/** Decimals as integers, with the point moved right by the most places that any of them has. */
public record ScaledIntegers(Integers values, int places) {
    private static final int LONG_DIGITS = 18;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> 10 * power).limit(LONG_DIGITS + 1).toArray();

    public static ScaledIntegers of(int size, IntFunction<BigDecimal> decimals) {
        int scale = 0;
        int digits = 0;
        for (int i = 0; i < size; i++) {
            BigDecimal value = decimals.apply(i);
            scale = Math.max(scale, value.scale());
            digits = Math.max(digits, value.precision() - value.scale());
        }
        int places = scale;
        if (digits + places > LONG_DIGITS) {
            return new ScaledIntegers(
                    Integers.of(size, i -> decimals.apply(i).setScale(places).unscaledValue()), places);
        }
        long[] values = new long[size];
        for (int i = 0; i < size; i++) {
            values[i] = decimals.apply(i).movePointRight(places).longValue();
        }
        return new ScaledIntegers(Integers.of(values), places);
    }

    /** The same of decimals that are given by their parts, unless some integer would have more than 18 digits. */
    public static Optional<ScaledIntegers> ofShort(long[] unscaled, short[] scales) {
        int places = 0;
        for (short scale : scales) {
            places = Math.max(places, scale);
        }
        long[] values = new long[unscaled.length];
        for (int i = 0; i < values.length; i++) {
            int zeros = places - scales[i];
            if (zeros > LONG_DIGITS || Math.abs(unscaled[i]) >= POWERS_OF_TEN[LONG_DIGITS - zeros]) {
                return Optional.empty();
            }
            values[i] = unscaled[i] * POWERS_OF_TEN[zeros];
        }
        return Optional.of(new ScaledIntegers(Integers.of(values), places));
    }
}
