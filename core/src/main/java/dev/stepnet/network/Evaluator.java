package dev.stepnet.network;

import dev.stepnet.exact.IntegerAffine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Applies a network to many rows. It gives exactly what {@link Network#region} and {@link Network#output} give, but
 * faster: doubles decide a neuron where rounding cannot matter, walls on single inputs are bisected, and after the first
 * layer each call only corrects the one before for the neurons that switch. So it has state, and each thread needs its own.
 */
public final class Evaluator {
    private final Network network;
    private final FirstLayer first;
    private final int[] read;
    private final List<LaterLayer> later = new ArrayList<>();
    private final @Nullable BoxLayer boxes;
    private final OutputLayer output;

    public Evaluator(Network network) {
        List<List<Affine>> layers = network.layers();
        this.network = network;
        this.first = new FirstLayer(layers.isEmpty() ? List.of() : layers.get(0));
        this.read = valuesReadBy(first.neurons());
        for (int i = 1; i < layers.size(); i++) {
            later.add(new LaterLayer(layers.get(i), layers.get(i - 1).size()));
        }
        this.boxes = BoxLayer.of(first, later.isEmpty() ? null : later.get(0));
        this.output = new OutputLayer(network.base(), network.terms());
    }

    static int[] valuesReadBy(List<IntegerAffine> functions) {
        BitSet read = new BitSet();
        for (IntegerAffine function : functions) {
            for (int index : function.indices()) {
                read.set(index);
            }
        }
        return read.stream().toArray();
    }

    /** The neurons of the last hidden layer that fire on a row. */
    public BitSet region(List<BigDecimal> row) {
        network.requireRow(row.size());
        return regionOf(InputRow.of(row, read));
    }

    /** The neurons of the last hidden layer that fire if these of the first one do. */
    public BitSet region(BitSet firstLayer) {
        if (firstLayer.length() > first.neurons().size()) {
            throw new IllegalArgumentException("the first layer has no neuron " + (firstLayer.length() - 1));
        }
        return lastLayer((BitSet) firstLayer.clone(), 1);
    }

    private BitSet regionOf(InputRow row) {
        return boxes == null ? lastLayer(first.firing(row), 1) : lastLayer(boxes.firing(row), boxes.depth());
    }

    /** Goes on from the neurons that fire in one hidden layer, counted from 1. */
    private BitSet lastLayer(BitSet firing, int depth) {
        BitSet fired = firing;
        for (int i = depth - 1; i < later.size(); i++) {
            fired = later.get(i).firing(fired);
        }
        return fired;
    }

    /** The exact output on a row. */
    public BigFraction output(List<BigDecimal> row) {
        return law(region(row)).value(row::get, BigFraction::of);
    }

    /** The output on a row of finite doubles, made from its numerator and its positive denominator. */
    <T> T output(double[] values, BiFunction<BigInteger, BigInteger, T> quotient) {
        InputRow row = InputRow.of(values);
        return law(regionOf(row)).value(row.exact(), quotient);
    }

    /** Not API: the output within a region. All laws of one evaluator share a denominator. */
    @SuppressWarnings("exports")
    public IntegerAffine law(BitSet region) {
        return output.law(region);
    }

    /** Not API: the neurons that read the inputs. */
    @SuppressWarnings("exports")
    public List<IntegerAffine> firstLayer() {
        return first.neurons();
    }
}
