package dev.stepnet.network;

import dev.stepnet.exact.IntegerAffine;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A later hidden layer, which keeps its neurons' sums and corrects them as its inputs switch. */
final class LaterLayer {
    private static final BigDecimal LARGEST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);

    private final List<IntegerAffine> neurons;
    private final int[][] readers;
    private final long[][] weights;
    private final long[] sums;
    private BitSet last = new BitSet();

    /** Neurons whose sums might overflow. Theirs are worked out afresh each time. */
    private final BitSet wide = new BitSet();

    LaterLayer(List<Affine> layer, int inputs) {
        this.neurons = layer.stream().map(Affine::overIntegers).toList();
        this.sums = new long[layer.size()];
        int[] fanOut = new int[inputs];
        neurons.forEach(neuron -> Arrays.stream(neuron.indices()).forEach(input -> fanOut[input]++));
        this.readers = Arrays.stream(fanOut).mapToObj(int[]::new).toArray(int[][]::new);
        this.weights = Arrays.stream(fanOut).mapToObj(long[]::new).toArray(long[][]::new);
        for (int j = 0; j < sums.length; j++) {
            IntegerAffine neuron = neurons.get(j);
            BigDecimal size =
                    Arrays.stream(neuron.numerators()).map(BigDecimal::abs).reduce(BigDecimal.ZERO, BigDecimal::add);
            wide.set(j, size.compareTo(LARGEST_LONG) > 0);
            sums[j] = neuron.numerators()[neuron.indices().length].longValue();
            for (int k = 0; k < neuron.indices().length; k++) {
                int input = neuron.indices()[k];
                readers[input][--fanOut[input]] = j;
                weights[input][fanOut[input]] = neuron.numerators()[k].longValue();
            }
        }
    }

    List<IntegerAffine> neurons() {
        return neurons;
    }

    /** Whether the sizes of each neuron's numerators add up in a long. */
    boolean fitsLongs() {
        return wide.isEmpty();
    }

    /** The neurons that fire if these of the layer below do. */
    BitSet firing(BitSet inputs) {
        BitSet switched = last;
        switched.xor(inputs);
        last = (BitSet) inputs.clone();
        for (int input = switched.nextSetBit(0); input >= 0; input = switched.nextSetBit(input + 1)) {
            long sign = inputs.get(input) ? 1 : -1;
            int[] targets = readers[input];
            long[] steps = weights[input];
            for (int k = 0; k < targets.length; k++) {
                sums[targets[k]] += sign * steps[k];
            }
        }
        long[] words = new long[(sums.length + Long.SIZE - 1) / Long.SIZE];
        for (int j = 0; j < sums.length; j++) {
            words[j / Long.SIZE] |= (sums[j] > 0 ? 1L : 0L) << j;
        }
        BitSet fired = BitSet.valueOf(words);
        for (int j = wide.nextSetBit(0); j >= 0; j = wide.nextSetBit(j + 1)) {
            fired.set(j, neurons.get(j).isPositive(i -> inputs.get(i) ? BigDecimal.ONE : BigDecimal.ZERO));
        }
        return fired;
    }
}
