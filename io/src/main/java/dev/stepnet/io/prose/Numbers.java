package dev.stepnet.io.prose;

import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.function.Function;

/** Numbers for people, the same in every locale. */
public final class Numbers {
    private static final int MOST_ZEROS = 12;

    private Numbers() {}

    /** Every digit of the value, with an exponent only where it saves a long run of zeros. */
    public static String text(BigDecimal value) {
        return needsExponent(value)
                ? scientific(value)
                : value.stripTrailingZeros().toPlainString();
    }

    /** As {@link #text}, for numbers that stand in one column: if any of them needs an exponent, all get one. */
    public static Function<BigDecimal, String> format(Collection<BigDecimal> column) {
        return column.stream().anyMatch(Numbers::needsExponent) ? Numbers::scientific : Numbers::text;
    }

    private static boolean needsExponent(BigDecimal value) {
        BigDecimal bare = value.stripTrailingZeros();
        return bare.scale() < -MOST_ZEROS || Decimals.exponent(bare) < -MOST_ZEROS;
    }

    private static String scientific(BigDecimal value) {
        int exponent = Decimals.exponent(value);
        return value.signum() == 0 ? "0" : Decimals.plain(value.scaleByPowerOfTen(-exponent)) + "e" + exponent;
    }

    public static String significant(BigDecimal value, int digits) {
        return significant(value, digits, RoundingMode.HALF_EVEN);
    }

    public static String significant(BigDecimal value, int digits, RoundingMode mode) {
        return text(rounded(value, digits, mode));
    }

    /** Rounds to about this many digits, but makes no false zeros in a whole part of ordinary length. */
    public static BigDecimal rounded(BigDecimal value, int digits, RoundingMode mode) {
        int whole = Decimals.exponent(value) + 1;
        return value.round(new MathContext(whole > digits + MOST_ZEROS ? digits : Math.max(digits, whole), mode));
    }

    /** (objective - bound) / objective, or 0 if the objective is 0. */
    public static BigDecimal gap(BigDecimal objective, BigDecimal bound) {
        return objective.signum() == 0
                ? BigDecimal.ZERO
                : objective.subtract(bound).divide(objective, MathContext.DECIMAL64);
    }

    public static String percent(BigDecimal share) {
        return significant(share.movePointRight(2), 3) + "%";
    }
}
