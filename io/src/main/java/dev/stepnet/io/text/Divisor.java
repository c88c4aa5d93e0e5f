package dev.stepnet.io.text;

import dev.stepnet.exact.Fractions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** A whole denominator of many {@linkplain Decimals#quotient quotients}. As a rule its reciprocal is a finite decimal. */
public final class Divisor {
    private final BigDecimal denominator;
    private final @Nullable BigDecimal reciprocal;

    public Divisor(BigDecimal denominator) {
        this.denominator = denominator;
        this.reciprocal = Fractions.exactDecimal(BigFraction.of(BigInteger.ONE, denominator.toBigIntegerExact()))
                .orElse(null);
    }

    public BigDecimal divide(BigDecimal numerator) {
        return reciprocal == null
                ? Decimals.quotient(numerator, denominator, RoundingMode.HALF_EVEN)
                : Decimals.shortened(numerator.multiply(reciprocal));
    }
}
