package dev.stepnet.report.shape;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An affine function as whole numerators over a positive denominator, so that sums of them need no gcd.
 *
 * @param numerators one for each of {@code indices}, then the bias's
 */
public record Form(int[] indices, BigDecimal[] numerators, BigDecimal denominator) {
    static Form of(Affine function) {
        return of(function, Fractions.commonDenominator(coefficients(function)));
    }

    static Form of(Affine function, BigInteger denominator) {
        return new Form(
                function.weights().keySet().stream().mapToInt(Integer::intValue).toArray(),
                Arrays.stream(Fractions.numerators(denominator, coefficients(function)))
                        .map(BigDecimal::new)
                        .toArray(BigDecimal[]::new),
                new BigDecimal(denominator));
    }

    static BigFraction[] coefficients(Affine function) {
        return Stream.concat(function.weights().values().stream(), Stream.of(function.bias()))
                .toArray(BigFraction[]::new);
    }

    BigDecimal bias() {
        return numerators[indices.length];
    }

    BigDecimal weight(int index) {
        int at = Arrays.binarySearch(indices, index);
        return at < 0 ? BigDecimal.ZERO : numerators[at];
    }

    BigDecimal numerator(IntFunction<BigDecimal> values) {
        BigDecimal sum = bias();
        for (int k = 0; k < indices.length; k++) {
            if (numerators[k].signum() != 0) {
                sum = sum.add(numerators[k].multiply(values.apply(indices[k])));
            }
        }
        return sum;
    }

    public boolean isPositive(IntFunction<BigDecimal> values) {
        return numerator(values).signum() > 0;
    }

    public BigDecimal value(IntFunction<BigDecimal> values) {
        return quotient(numerator(values), denominator);
    }

    /** Moving the point is far quicker than dividing, and serves all models with decimal weights. */
    static BigDecimal quotient(BigDecimal numerator, BigDecimal denominator) {
        int exponent = Decimals.exponent(denominator);
        return denominator.compareTo(BigDecimal.ONE.scaleByPowerOfTen(exponent)) == 0
                ? numerator.scaleByPowerOfTen(-exponent)
                : Decimals.quotient(numerator, denominator, RoundingMode.HALF_EVEN);
    }
}
