package dev.stepnet.io.prose;

import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers for people, the same in every locale. */
public final class Numbers {
    private static final int MOST_ZEROS = 12;

    private Numbers() {}

    /** Every digit of the value, with an exponent only where it saves a long run of zeros. */
    public static String text(BigDecimal value) {
        BigDecimal bare = value.stripTrailingZeros();
        boolean zeros = bare.scale() < -MOST_ZEROS || Decimals.exponent(bare) < -MOST_ZEROS;
        return zeros ? bare.toString().replace("E+", "e").replace('E', 'e') : bare.toPlainString();
    }

    public static String significant(BigDecimal value, int digits) {
        return significant(value, digits, RoundingMode.HALF_EVEN);
    }

    /** Rounds to about this many digits, but shows no false zeros in a whole part of ordinary length. */
    public static String significant(BigDecimal value, int digits, RoundingMode mode) {
        int whole = Decimals.exponent(value) + 1;
        return text(value.round(new MathContext(whole > digits + MOST_ZEROS ? digits : Math.max(digits, whole), mode)));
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
