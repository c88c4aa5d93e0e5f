package dev.stepnet.network;

import dev.stepnet.exact.IntegerAffine;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** The neurons that read the inputs. Doubles decide which of them fire where that is safe, and decimals elsewhere. */
final class FirstLayer {
    /** Rounding a long decimal to a double costs about as much as this many exact products. */
    private static final int PRODUCTS_PER_ROUNDING = 8;

    private final List<IntegerAffine> neurons;
    private final double[][] rounded;
    private final int[] read;
    private final double[] near;
    private final boolean filters;

    FirstLayer(List<Affine> layer, int inputs) {
        this.neurons = layer.stream().map(Affine::overIntegers).toList();
        this.read = Evaluator.valuesReadBy(neurons);
        this.near = new double[inputs];
        this.filters =
                layer.stream().mapToLong(neuron -> neuron.weights().size()).sum()
                        >= (long) PRODUCTS_PER_ROUNDING * read.length;
        this.rounded = neurons.stream()
                .map(neuron -> Arrays.stream(neuron.numerators())
                        .mapToDouble(BigDecimal::doubleValue)
                        .toArray())
                .toArray(double[][]::new);
    }

    List<IntegerAffine> neurons() {
        return neurons;
    }

    BitSet firing(IntFunction<BigDecimal> row) {
        if (filters) {
            for (int input : read) {
                near[input] = row.apply(input).doubleValue();
            }
        }
        long[] words = new long[(rounded.length + Long.SIZE - 1) / Long.SIZE];
        for (int j = 0; j < rounded.length; j++) {
            boolean fires = filters ? fires(j, row) : neurons.get(j).isPositive(row);
            words[j / Long.SIZE] |= (fires ? 1L : 0L) << j;
        }
        return BitSet.valueOf(words);
    }

    /**
     * A sum of k products of rounded factors is off by less than k + 3 half-ulps of the sum of their sizes; the test
     * allows twice that. A value that underflows counts as the least normal one, and an overflow fails the test.
     */
    private boolean fires(int neuron, IntFunction<BigDecimal> row) {
        int[] indices = neurons.get(neuron).indices();
        double[] weights = rounded[neuron];
        double sum = weights[indices.length];
        double size = Math.abs(sum);
        for (int k = 0; k < indices.length; k++) {
            sum += weights[k] * near[indices[k]];
            size += Math.abs(weights[k]) * (Math.abs(near[indices[k]]) + Double.MIN_NORMAL);
        }
        return Math.abs(sum) > size * (indices.length + 3) * 0x1p-52
                ? sum > 0
                : neurons.get(neuron).isPositive(row);
    }
}
