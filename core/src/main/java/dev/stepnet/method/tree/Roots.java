package dev.stepnet.method.tree;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.objective.NetworkCodec;
import dev.stepnet.problem.Shape;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * All that gives a task's numbers their meaning, beside the problem. A tree that is built on saved roots can run the
 * saved tasks, however the choice of cuts, the heads or the rules of pruning have improved since. Points are always
 * numbered in the lexicographic order of their inputs.
 *
 * @param cuts the independent points along which every neuron is cut first or, in a sparse search, how it branches
 * @param heads with the symmetries that were spent on them
 * @param unit what a bound of 1 is in the data's units
 */
public record Roots(int[] cuts, List<Head> heads, BigFraction unit) {
    /** Those of no tree. A tree that is built on them makes its own choices. */
    public static final Roots NONE = new Roots(new int[0], List.of(), BigFraction.ONE);

    public boolean isEmpty() {
        return heads.isEmpty();
    }

    public void write(Encoder out) {
        out.naturals(cuts);
        out.list(heads, head -> write(out, head));
        out.fraction(unit);
    }

    public static Roots read(Decoder in) {
        Roots roots = new Roots(in.naturals(), in.list(() -> head(in)), in.fraction());
        BadCheckpointException.unless(roots.unit.signum() > 0, "its unit is not above 0");
        return roots;
    }

    private static void write(Encoder out, Head head) {
        int[] patterns = head.upper.patterns();
        int[] states = IntStream.range(0, patterns.length)
                .map(pattern -> ((1 << head.width) - 1) << Head.KNOWN | pattern)
                .toArray();
        out.whole(head.width);
        NetworkCodec.write(out, head.upper.layers());
        out.naturals(patterns);
        out.optional(head.upper.gate(), gate -> NetworkCodec.write(out, gate));
        out.whole(head.symmetry.complementable());
        out.naturals(head.symmetry.kinds());
        out.flag(head.isOpen);
        out.naturals(Arrays.stream(states).map(head::cell).toArray());
        out.optional(
                head.upper.gate(),
                gate -> out.naturals(IntStream.range(0, states.length)
                        .filter(pattern -> head.label(states[pattern]) == 1)
                        .toArray()));
    }

    private static Head head(Decoder in) {
        int width = in.below(Shape.MAX_WIDTH + 1);
        Head.Upper upper =
                new Head.Upper(NetworkCodec.layers(in), in.naturals(), in.optional(() -> NetworkCodec.affine(in)));
        Head.Symmetry symmetry = new Head.Symmetry(in.natural(), in.naturals());
        boolean isOpen = in.flag();
        int[] cells = in.naturals();
        BitSet positive = in.optional(() -> Arrays.stream(in.naturals()).collect(BitSet::new, BitSet::set, BitSet::or));
        BadCheckpointException.unless(
                symmetry.kinds().length == width
                        && cells.length == upper.patterns().length
                        && cells.length == (width <= Head.MAX_TABULATED ? 1 << width : 0),
                "a head is incomplete");
        return new Head(width, upper, symmetry, isOpen, cells, positive);
    }
}
