package dev.stepnet.method.knot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The broken lines whose knots lie in some ranges, which run from left to right and share at most their ends. */
final class KnotNode {
    /** The least bound first, and among equals the latest, which is nearest to a leaf. */
    static final Comparator<KnotNode> BEST_FIRST =
            (a, b) -> a.bound != b.bound ? Double.compare(a.bound, b.bound) : Long.compare(b.number, a.number);

    final List<KnotRange> ranges;

    /** None of the lines has a smaller scaled loss. */
    final double bound;

    /** Where the relaxed line bends, which is where its children's lines start. */
    final int[] support;

    private final long number;

    /** The range to divide, or -1 at a leaf. */
    private int divided = -1;

    private int cut;

    /** Divides the widest range that has rows left out, and failing that the one whose relaxed bend is most spread out. */
    KnotNode(List<KnotRange> ranges, double bound, @Nullable SignedBends relaxed, long number) {
        this.ranges = ranges;
        this.bound = bound;
        this.number = number;
        support = relaxed == null ? new int[0] : relaxed.support();
        for (int i = 0; i < ranges.size(); i++) {
            KnotRange range = ranges.get(i);
            if (!range.isSettled()
                    && (relaxed == null || !range.isFilled())
                    && (divided < 0 || range.gaps() > ranges.get(divided).gaps())) {
                divided = i;
                cut = range.middle();
            }
        }
        if (divided < 0 && relaxed != null) {
            divideMostSpread(relaxed);
        }
    }

    static KnotNode root(KnotRange range) {
        return new KnotNode(List.of(range), 0, null, 0);
    }

    private void divideMostSpread(SignedBends relaxed) {
        double most = 0;
        for (int i = 0; i < ranges.size(); i++) {
            if (!ranges.get(i).isSettled()) {
                SignedBends.Spread spread = relaxed.spread(ranges.get(i));
                if (divided < 0 || spread.error() > most) {
                    most = spread.error();
                    divided = i;
                    cut = spread.cut();
                }
            }
        }
    }

    boolean isLeaf() {
        return divided < 0;
    }

    /** The ranges of each child of a node that is no leaf. */
    List<List<KnotRange>> children() {
        List<List<KnotRange>> children = new ArrayList<>();
        for (List<KnotRange> parts : ranges.get(divided).cases(cut)) {
            List<KnotRange> child = new ArrayList<>(ranges.size() + parts.size() - 1);
            child.addAll(ranges.subList(0, divided));
            child.addAll(parts);
            child.addAll(ranges.subList(divided + 1, ranges.size()));
            children.add(child);
        }
        return children;
    }
}
