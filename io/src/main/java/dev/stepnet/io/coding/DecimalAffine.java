package dev.stepnet.io.coding;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** An affine function over one denominator. It is as exact as {@link Affine}, but takes no gcd for each row. */
final class DecimalAffine {
    private final int[] indices;

    /** The weights' numerators, then the bias's. */
    private final BigDecimal[] numerators;

    private final BigDecimal denominator;

    DecimalAffine(Affine function) {
        BigFraction[] values = Stream.concat(function.weights().values().stream(), Stream.of(function.bias()))
                .toArray(BigFraction[]::new);
        BigInteger common = Fractions.commonDenominator(values);
        this.indices =
                function.weights().keySet().stream().mapToInt(Integer::intValue).toArray();
        this.numerators = Arrays.stream(Fractions.numerators(common, values))
                .map(BigDecimal::new)
                .toArray(BigDecimal[]::new);
        this.denominator = new BigDecimal(common);
    }

    boolean isPositive(BigDecimal[] values) {
        return numerator(values).signum() > 0;
    }

    BigDecimal value(BigDecimal[] values) {
        return Decimals.quotient(numerator(values), denominator, RoundingMode.HALF_EVEN);
    }

    boolean isConstant() {
        return indices.length == 0;
    }

    private BigDecimal numerator(BigDecimal[] values) {
        BigDecimal sum = numerators[indices.length];
        for (int i = 0; i < indices.length; i++) {
            sum = sum.add(numerators[i].multiply(values[indices[i]]));
        }
        return sum;
    }
}
