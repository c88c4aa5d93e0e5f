package dev.stepnet.network;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.IntegerAffine;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** An exact, sparse function {@code weights . values + bias}. Weights are keyed by the index of the value they read. */
public final class Affine {
    public static final Affine ZERO = constant(BigFraction.ZERO);

    private final SortedMap<Integer, BigFraction> weights;
    private final BigFraction bias;

    private Affine(SortedMap<Integer, BigFraction> weights, BigFraction bias) {
        weights.values().removeIf(weight -> weight.signum() == 0);
        this.weights = Collections.unmodifiableSortedMap(weights);
        this.bias = bias;
    }

    public static Affine of(Map<Integer, BigFraction> weights, BigFraction bias) {
        SortedMap<Integer, BigFraction> sorted = new TreeMap<>();
        sorted.putAll(weights);
        return new Affine(sorted, bias);
    }

    public static Affine constant(BigFraction bias) {
        return new Affine(new TreeMap<>(), bias);
    }

    /** The weights that are not zero. */
    public SortedMap<Integer, BigFraction> weights() {
        return weights;
    }

    public BigFraction bias() {
        return bias;
    }

    public Affine plus(Affine other) {
        SortedMap<Integer, BigFraction> sum = new TreeMap<>(weights);
        other.weights.forEach((index, weight) -> sum.merge(index, weight, BigFraction::add));
        return new Affine(sum, bias.add(other.bias));
    }

    public Affine minus(Affine other) {
        SortedMap<Integer, BigFraction> difference = new TreeMap<>(weights);
        other.weights.forEach((index, weight) -> difference.merge(index, weight.negate(), BigFraction::add));
        return new Affine(difference, bias.subtract(other.bias));
    }

    public Affine negate() {
        return times(BigFraction.of(-1));
    }

    public Affine times(BigFraction factor) {
        SortedMap<Integer, BigFraction> product = new TreeMap<>(weights);
        product.replaceAll((index, weight) -> weight.multiply(factor));
        return new Affine(product, bias.multiply(factor));
    }

    public BigFraction apply(IntFunction<BigFraction> values) {
        BigFraction sum = bias;
        for (Map.Entry<Integer, BigFraction> weight : weights.entrySet()) {
            sum = sum.add(weight.getValue().multiply(values.apply(weight.getKey())));
        }
        return sum;
    }

    IntegerAffine overIntegers() {
        return IntegerAffine.of(weights, bias);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Affine that && weights.equals(that.weights) && bias.equals(that.bias);
    }

    @Override
    public int hashCode() {
        return 31 * weights.hashCode() + bias.hashCode();
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        weights.forEach((index, weight) -> text.append(Fractions.text(weight) + " [" + index + "] + "));
        return text + Fractions.text(bias);
    }
}
