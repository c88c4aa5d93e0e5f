package dev.stepnet.report.shape;

import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The neurons that read the inputs. Doubles decide which of them fire where that is safe, and decimals elsewhere. */
public final class FirstLayer {
    private final List<Form> neurons;
    private final double[][] rounded;

    public FirstLayer(Network network) {
        this.neurons = network.layers().isEmpty()
                ? List.of()
                : network.layers().get(0).stream().map(Form::of).toList();
        this.rounded =
                neurons.stream().map(neuron -> doubles(neuron.numerators())).toArray(double[][]::new);
    }

    private static double[] doubles(BigDecimal[] values) {
        double[] doubles = new double[values.length];
        Arrays.setAll(doubles, i -> values[i].doubleValue());
        return doubles;
    }

    List<Form> neurons() {
        return neurons;
    }

    public BitSet firing(BigDecimal[] row) {
        double[] near = doubles(row);
        long[] words = new long[(rounded.length + Long.SIZE - 1) / Long.SIZE];
        for (int j = 0; j < rounded.length; j++) {
            words[j / Long.SIZE] |= (fires(j, near, row) ? 1L : 0L) << j;
        }
        return BitSet.valueOf(words);
    }

    /**
     * A sum of k products of rounded factors is off by less than k + 3 half-ulps of the sum of their sizes; the test
     * allows twice that. A value that underflows counts as the least normal one, and an overflow fails the test.
     */
    private boolean fires(int neuron, double[] near, BigDecimal[] row) {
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
                : neurons.get(neuron).isPositive(i -> row[i]);
    }
}
