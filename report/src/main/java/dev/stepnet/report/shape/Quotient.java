package dev.stepnet.report.shape;

import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.IntFunction;

/** Division for drawing: exact where that is quick, and otherwise to at least 17 digits. */
public final class Quotient {
    private Quotient() {}

    /** Moving the point is far quicker than dividing, and serves all models with decimal weights. */
    static BigDecimal of(BigDecimal numerator, BigDecimal denominator) {
        int exponent = Decimals.exponent(denominator);
        return denominator.compareTo(BigDecimal.ONE.scaleByPowerOfTen(exponent)) == 0
                ? numerator.scaleByPowerOfTen(-exponent)
                : Decimals.quotient(numerator, denominator, RoundingMode.HALF_EVEN);
    }

    /** A function's value. */
    public static BigDecimal of(IntegerAffine function, IntFunction<BigDecimal> values) {
        return of(function.numerator(values), function.denominator());
    }
}
