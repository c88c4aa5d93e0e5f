package dev.stepnet.exact;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An affine function as whole numerators over a positive denominator, so that its value at decimals needs no gcd.
 * The arrays are shared, and nobody changes them.
 */
public final class IntegerAffine {
    private final int[] indices;
    private final BigDecimal[] numerators;
    private final BigDecimal denominator;

    /**
     * Takes the parts as they are.
     *
     * @param indices rising
     * @param numerators one for each of {@code indices}, then the bias's
     */
    public IntegerAffine(int[] indices, BigDecimal[] numerators, BigDecimal denominator) {
        this.indices = indices;
        this.numerators = numerators;
        this.denominator = denominator;
    }

    /** The function over its least denominator. */
    public static IntegerAffine of(SortedMap<Integer, BigFraction> weights, BigFraction bias) {
        BigFraction[] values = weights.values().toArray(new BigFraction[weights.size() + 1]);
        values[weights.size()] = bias;
        BigInteger common = Fractions.commonDenominator(values);
        int[] indices = new int[weights.size()];
        int count = 0;
        for (int index : weights.keySet()) {
            indices[count++] = index;
        }
        BigInteger[] whole = Fractions.numerators(common, values);
        BigDecimal[] numerators = new BigDecimal[whole.length];
        Arrays.setAll(numerators, k -> decimal(whole[k]));
        return new IntegerAffine(indices, numerators, decimal(common));
    }

    /** Small values are shared, and keep no {@code BigInteger} alive. */
    private static BigDecimal decimal(BigInteger value) {
        return value.bitLength() < Long.SIZE ? BigDecimal.valueOf(value.longValue()) : new BigDecimal(value);
    }

    /** The same function over a multiple of its denominator. */
    public IntegerAffine over(BigDecimal multiple) {
        BigDecimal factor = decimal(multiple.toBigInteger().divide(denominator.toBigInteger()));
        BigDecimal[] scaled = new BigDecimal[numerators.length];
        Arrays.setAll(scaled, k -> factor.multiply(numerators[k]));
        return new IntegerAffine(indices, scaled, multiple);
    }

    /** The same function in lowest terms and without weights of 0, which pays if it is evaluated often. */
    public IntegerAffine reduced() {
        BigInteger divisor = Arrays.stream(numerators)
                .map(BigDecimal::toBigInteger)
                .reduce(denominator.toBigInteger(), BigInteger::gcd);
        int[] kept = IntStream.range(0, indices.length)
                .filter(k -> numerators[k].signum() != 0)
                .toArray();
        return new IntegerAffine(
                Arrays.stream(kept).map(k -> indices[k]).toArray(),
                IntStream.concat(Arrays.stream(kept), IntStream.of(indices.length))
                        .mapToObj(
                                k -> new BigDecimal(numerators[k].toBigInteger().divide(divisor)))
                        .toArray(BigDecimal[]::new),
                new BigDecimal(denominator.toBigInteger().divide(divisor)));
    }

    public int[] indices() {
        return indices;
    }

    /** One for each of {@link #indices}, then the bias's. */
    public BigDecimal[] numerators() {
        return numerators;
    }

    public BigDecimal denominator() {
        return denominator;
    }

    /** The numerator of a value's weight. */
    public BigDecimal weight(int index) {
        int at = Arrays.binarySearch(indices, index);
        return at < 0 ? BigDecimal.ZERO : numerators[at];
    }

    /** The function at these values, times the denominator. */
    public BigDecimal numerator(IntFunction<BigDecimal> values) {
        BigDecimal sum = numerators[indices.length];
        for (int k = 0; k < indices.length; k++) {
            if (numerators[k].signum() != 0) {
                sum = sum.add(numerators[k].multiply(values.apply(indices[k])));
            }
        }
        return sum;
    }

    /** The function at these values, made from a whole numerator and a positive denominator that may share factors. */
    public <T> T value(IntFunction<BigDecimal> values, BiFunction<BigInteger, BigInteger, T> quotient) {
        BigDecimal numerator = numerator(values);
        // The bias is whole, so the sum's scale is not negative.
        return quotient.apply(
                numerator.unscaledValue(),
                denominator.setScale(numerator.scale()).unscaledValue());
    }

    public boolean isPositive(IntFunction<BigDecimal> values) {
        return numerator(values).signum() > 0;
    }
}
