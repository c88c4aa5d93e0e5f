package dev.stepnet.exact;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.SortedMap;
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
        return new IntegerAffine(
                weights.keySet().stream().mapToInt(Integer::intValue).toArray(),
                Arrays.stream(Fractions.numerators(common, values))
                        .map(BigDecimal::new)
                        .toArray(BigDecimal[]::new),
                new BigDecimal(common));
    }

    /** The same function over a multiple of its denominator. */
    public IntegerAffine over(BigDecimal multiple) {
        BigDecimal factor = new BigDecimal(multiple.toBigInteger().divide(denominator.toBigInteger()));
        return new IntegerAffine(
                indices, Arrays.stream(numerators).map(factor::multiply).toArray(BigDecimal[]::new), multiple);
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

    public boolean isPositive(IntFunction<BigDecimal> values) {
        return numerator(values).signum() > 0;
    }
}
