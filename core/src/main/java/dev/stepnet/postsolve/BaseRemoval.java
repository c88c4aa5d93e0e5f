package dev.stepnet.postsolve;

import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.NetworkWeights;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A plain classifier needs no base, so under zero-one loss the class without one is searched with one. */
public final class BaseRemoval {
    private BaseRemoval() {}

    /**
     * Complements last-layer neurons so that none fires in the region with the highest output that is not positive.
     * That output is then the base, and subtracting it moves no region across 0.
     */
    public static NetworkWeights of(Evaluation classifier, int depth) {
        NetworkWeights network = classifier.network();
        BitSet origin = classifier.regions().patterns().stream()
                .filter(region -> network.law(region).bias().signum() <= 0)
                .max(Comparator.comparing(region -> network.law(region).bias()))
                .orElse(null);
        if (origin == null) {
            Affine always = Affine.constant(BigFraction.ONE);
            return new NetworkWeights(Collections.nCopies(depth, List.of(always)), Affine.ZERO, List.of(always));
        }
        if (network.layers().isEmpty()) {
            return NetworkWeights.withoutNeurons(Affine.ZERO);
        }
        List<Affine> last = network.layers().get(depth - 1);
        NetworkWeights moved = Rewiring.replace(
                network,
                depth - 1,
                IntStream.range(0, last.size())
                        .mapToObj(j -> origin.get(j) ? Rewiring.complement(last.get(j)) : last.get(j))
                        .toList(),
                IntStream.range(0, last.size())
                        .mapToObj(j -> Rewiring.neuron(j, origin.get(j)))
                        .toList());
        return new NetworkWeights(moved.layers(), Affine.ZERO, moved.terms());
    }
}
