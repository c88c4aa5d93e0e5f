package dev.stepnet.io.prose;

import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A layer's axis-parallel neurons, ranked by threshold once, so that thousands of regions take no exact arithmetic. */
final class ThresholdIndex {
    private static final int OBLIQUE = -1;

    private final List<Affine> layer;
    private final int[] ranks;
    private final int[] inputs;
    private final BitSet rising = new BitSet();
    private final int thresholds;
    private final int sides;
    private final boolean isStaircase;

    ThresholdIndex(List<Affine> layer) {
        this.layer = layer;
        this.isStaircase = NetworkWeights.isStaircase(layer);
        this.ranks = new int[layer.size()];
        this.inputs = new int[layer.size()];
        Arrays.fill(ranks, OBLIQUE);
        Map<BigFraction, List<Integer>> sorted =
                new TreeMap<>((a, b) -> a.subtract(b).signum());
        for (int j = 0; j < layer.size(); j++) {
            Affine neuron = layer.get(j);
            if (neuron.weights().size() == 1) {
                sorted.computeIfAbsent(Formulas.threshold(neuron), at -> new ArrayList<>())
                        .add(j);
                inputs[j] = neuron.weights().firstKey();
                rising.set(j, Formulas.leadingWeight(neuron).signum() > 0);
            }
        }
        int rank = 0;
        for (List<Integer> neurons : sorted.values()) {
            for (int j : neurons) {
                ranks[j] = rank;
            }
            rank++;
        }
        this.thresholds = rank;
        this.sides = 2 * Arrays.stream(inputs).max().orElse(0) + 2;
    }

    /** The patterns at each threshold and in each gap around them, for a layer that reads at most one input. */
    List<BitSet> patternsAlongAxis() {
        Set<BitSet> patterns = new LinkedHashSet<>();
        // The threshold of rank r is at 2r, and the gaps are at the odd numbers.
        for (int at = -1; at < 2 * thresholds; at++) {
            BitSet pattern = new BitSet();
            for (int j = 0; j < ranks.length; j++) {
                pattern.set(
                        j,
                        ranks[j] == OBLIQUE
                                ? layer.get(j).bias().signum() > 0
                                : rising.get(j) ? at > 2 * ranks[j] : at < 2 * ranks[j]);
            }
            patterns.add(pattern);
        }
        return List.copyOf(patterns);
    }

    /** The neurons that define a region: the tightest on each side of each input, and all that are not axis-parallel. */
    IntStream binding(BitSet pattern) {
        int firing = pattern.length();
        if (isStaircase && pattern.nextClearBit(0) == firing) {
            return IntStream.of(firing - 1, firing).filter(j -> j >= 0 && j < layer.size());
        }
        BitSet binding = new BitSet();
        int[] tightest = new int[sides];
        Arrays.fill(tightest, -1);
        for (int j = 0; j < ranks.length; j++) {
            int side = 2 * inputs[j] + (rising.get(j) == pattern.get(j) ? 0 : 1);
            if (ranks[j] == OBLIQUE) {
                binding.set(j);
            } else if (tightest[side] < 0 || tightness(j, pattern) > tightness(tightest[side], pattern)) {
                tightest[side] = j;
            }
        }
        Arrays.stream(tightest).filter(j -> j >= 0).forEach(binding::set);
        return binding.stream();
    }

    /** At one threshold, a neuron that fires is the tighter, since it leaves out the threshold itself. */
    private int tightness(int j, BitSet pattern) {
        return 2 * (rising.get(j) == pattern.get(j) ? ranks[j] : -ranks[j]) + (pattern.get(j) ? 1 : 0);
    }
}
