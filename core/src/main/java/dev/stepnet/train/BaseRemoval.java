package dev.stepnet.train;

import dev.stepnet.network.Affine;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A plain classifier needs no base, so under zero-one loss the class without one is searched with one. */
final class BaseRemoval {
    private BaseRemoval() {}

    /**
     * Complements last-layer neurons so that none fires in the region with the highest output that is not positive.
     * That output is then the base, and subtracting it moves no region across 0.
     */
    static Draft of(Evaluation classifier, int depth) {
        Draft draft = classifier.draft();
        BitSet origin = classifier.regions().patterns().stream()
                .filter(region -> draft.law(region).bias().signum() <= 0)
                .max(Comparator.comparing(region -> draft.law(region).bias()))
                .orElse(null);
        if (origin == null) {
            Affine always = Affine.constant(BigFraction.ONE);
            return new Draft(Collections.nCopies(depth, List.of(always)), Affine.ZERO, List.of(always));
        }
        if (draft.layers().isEmpty()) {
            return Draft.withoutNeurons(Affine.ZERO);
        }
        List<Affine> last = draft.layers().get(depth - 1);
        Draft moved = Rewiring.replace(
                draft,
                depth - 1,
                IntStream.range(0, last.size())
                        .mapToObj(j -> origin.get(j) ? Rewiring.complement(last.get(j)) : last.get(j))
                        .toList(),
                IntStream.range(0, last.size())
                        .mapToObj(j -> Rewiring.neuron(j, origin.get(j)))
                        .toList());
        return new Draft(moved.layers(), Affine.ZERO, moved.terms());
    }
}
