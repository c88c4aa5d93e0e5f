package dev.stepnet.network;

import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.exact.Rounding;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;

/** The neurons that read the inputs. Doubles decide which of them fire where that is safe, and decimals elsewhere. */
final class FirstLayer {
    private final List<IntegerAffine> neurons;
    private final int[][] indices;
    private final double[][] rounded;

    FirstLayer(List<Affine> layer) {
        this.neurons = layer.stream().map(Affine::overIntegers).toList();
        this.indices = new int[layer.size()][];
        this.rounded = new double[layer.size()][];
        for (int j = 0; j < rounded.length; j++) {
            BigDecimal[] numerators = neurons.get(j).numerators();
            indices[j] = neurons.get(j).indices();
            rounded[j] = new double[numerators.length];
            for (int k = 0; k < numerators.length; k++) {
                rounded[j][k] = Rounding.toDouble(numerators[k].toBigInteger(), 0);
            }
        }
    }

    List<IntegerAffine> neurons() {
        return neurons;
    }

    BitSet firing(InputRow row) {
        long[] words = new long[(rounded.length + Long.SIZE - 1) / Long.SIZE];
        for (int j = 0; j < rounded.length; j++) {
            words[j / Long.SIZE] |= (fires(j, row) ? 1L : 0L) << j;
        }
        return BitSet.valueOf(words);
    }

    /**
     * A sum of k products, whose factors are each within two half-ulps, is off by less than k + 5 half-ulps of the sum of
     * their sizes; the test allows twice that. A value that underflows counts as the least normal one, and an overflow
     * fails the test.
     */
    boolean fires(int neuron, InputRow row) {
        int[] read = indices[neuron];
        double[] weights = rounded[neuron];
        double[] near = row.near();
        double sum = weights[read.length];
        double size = Math.abs(sum);
        for (int k = 0; k < read.length; k++) {
            sum += weights[k] * near[read[k]];
            size += Math.abs(weights[k]) * (Math.abs(near[read[k]]) + Double.MIN_NORMAL);
        }
        return Math.abs(sum) > size * (read.length + 5) * Rounding.EPSILON
                ? sum > 0
                : neurons.get(neuron).isPositive(row.exact());
    }
}
