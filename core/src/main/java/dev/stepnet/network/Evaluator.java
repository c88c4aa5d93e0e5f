package dev.stepnet.network;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.IntegerAffine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Applies a network to many rows. It gives exactly what {@link Network#region} and {@link Network#output} give, but
 * faster: doubles decide a neuron where rounding cannot matter, and after the first layer each call only corrects the
 * one before for the neurons that switch. So it has state, and each thread needs its own.
 */
public final class Evaluator {
    private final Network network;
    private final FirstLayer first;
    private final List<LaterLayer> later = new ArrayList<>();
    private final List<IntegerAffine> terms;
    private final int[] regressors;
    private final BigDecimal denominator;

    /** The numerators of the law of {@link #summed}. */
    private final BigDecimal[] sums;

    private BitSet summed = new BitSet();

    public Evaluator(Network network) {
        List<List<Affine>> layers = network.layers();
        this.network = network;
        this.first = new FirstLayer(
                layers.isEmpty() ? List.of() : layers.get(0), network.inputs().size());
        for (int i = 1; i < layers.size(); i++) {
            later.add(new LaterLayer(layers.get(i), layers.get(i - 1).size()));
        }
        List<IntegerAffine> parts = Stream.concat(Stream.of(network.base()), network.terms().stream())
                .map(Affine::overIntegers)
                .toList();
        BigDecimal common = new BigDecimal(Fractions.commonDenominator(parts.stream()
                .map(part -> BigFraction.of(BigInteger.ONE, part.denominator().toBigInteger()))
                .toArray(BigFraction[]::new)));
        this.denominator = common;
        this.terms = parts.stream().skip(1).map(term -> term.over(common)).toList();
        this.regressors = valuesReadBy(parts);
        this.sums = new BigDecimal[regressors.length + 1];
        Arrays.fill(sums, BigDecimal.ZERO);
        add(parts.get(0).over(common), true);
    }

    static int[] valuesReadBy(List<IntegerAffine> functions) {
        BitSet read = new BitSet();
        functions.forEach(function -> Arrays.stream(function.indices()).forEach(read::set));
        return read.stream().toArray();
    }

    /** The neurons of the last hidden layer that fire on a row. */
    public BitSet region(List<BigDecimal> row) {
        network.requireRow(row);
        return lastLayer(first.firing(row::get));
    }

    /** The neurons of the last hidden layer that fire if these of the first one do. */
    public BitSet region(BitSet firstLayer) {
        if (firstLayer.length() > first.neurons().size()) {
            throw new IllegalArgumentException("the first layer has no neuron " + (firstLayer.length() - 1));
        }
        return lastLayer((BitSet) firstLayer.clone());
    }

    private BitSet lastLayer(BitSet firstLayer) {
        BitSet fired = firstLayer;
        for (LaterLayer layer : later) {
            fired = layer.firing(fired);
        }
        return fired;
    }

    /** The exact output on a row. */
    public BigFraction output(List<BigDecimal> row) {
        return Fractions.of(law(region(row)).numerator(row::get)).divide(denominator.toBigInteger());
    }

    /** Not API: the output within a region. All laws of one evaluator share a denominator. */
    @SuppressWarnings("exports")
    public IntegerAffine law(BitSet region) {
        BitSet switched = summed;
        switched.xor(region);
        summed = (BitSet) region.clone();
        for (int j = switched.nextSetBit(0); j >= 0; j = switched.nextSetBit(j + 1)) {
            add(terms.get(j), region.get(j));
        }
        return new IntegerAffine(regressors, sums.clone(), denominator);
    }

    /** Not API: the neurons that read the inputs. */
    @SuppressWarnings("exports")
    public List<IntegerAffine> firstLayer() {
        return first.neurons();
    }

    private void add(IntegerAffine term, boolean on) {
        int[] indices = term.indices();
        for (int k = 0; k <= indices.length; k++) {
            int at = k == indices.length ? regressors.length : Arrays.binarySearch(regressors, indices[k]);
            sums[at] = on ? sums[at].add(term.numerators()[k]) : sums[at].subtract(term.numerators()[k]);
        }
    }
}
