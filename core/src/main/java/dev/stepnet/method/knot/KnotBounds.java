package dev.stepnet.method.knot;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Proven lower bounds on the scaled loss of the broken lines whose knots lie in given ranges. */
final class KnotBounds {
    /** The rows inside a range get a search of their own only if it has at most so many gaps. */
    private static final int WIDEST_INSIDE = 256;

    /** The most nodes that are divided for the rows inside one range. */
    private static final int INSIDE_STEPS = 100;

    private final ValueMoments values;
    private final HatMoments hats;
    private final Meter meter;
    private final HalvingBounds halving;
    private final Map<KnotRange, Double> insides = new HashMap<>();
    private long made;

    KnotBounds(ValueMoments values, HatMoments hats, int knots, Meter meter) {
        this.values = values;
        this.hats = hats;
        this.meter = meter;
        halving = new HalvingBounds(values, hats, knots, meter);
    }

    /**
     * Bounds a child's loss on a run of values, ends included. The rows that its corners count and those inside each range
     * that they leave out are disjoint, so their bounds add up.
     *
     * @param enough a bound that need not be improved on
     */
    KnotNode child(KnotNode parent, List<KnotRange> ranges, KnotRange run, double enough) {
        meter.spend(500 + 200L * ranges.size());
        double inside = 0;
        for (KnotRange range : ranges) {
            inside += inside(range);
        }
        Corners corners = new Corners(run.from(), run.to(), ranges);
        SplineEquations equations = new SplineEquations(corners, hats, values.order(), meter);
        SplineFactor factor = new SplineFactor(equations);
        double outside = factor.leastLoss();
        SignedBends relaxed = null;
        if (factor.isRegular() && outside + inside < enough) {
            relaxed = new SignedBends(corners, equations, parent.support, meter);
            // Where the changes of slope have their signs, prices of the same signs only take from the loss.
            outside = Math.max(outside, factor.leastLoss(relaxed.prices()));
        }
        // A child's lines are among its parent's.
        double bound = Math.max(parent.bound, Rounding.down(outside + inside, ranges.size() + 1L));
        return new KnotNode(ranges, bound, relaxed, ++made);
    }

    /** A quick bound on all broken lines with so many knots. */
    double first(int knots) {
        return halving.of(0, values.count(), knots);
    }

    /** On the rows strictly inside a range, a line of the node is some broken line with that range's knots. */
    private double inside(KnotRange range) {
        if (range.isFilled() || range.gaps() < range.knots() + 4) {
            return 0;
        }
        Double known = insides.get(range);
        if (known == null) {
            known = halving.of(range.from() + 1, range.to(), range.knots());
            if (range.gaps() <= WIDEST_INSIDE) {
                known = Math.max(
                        known, search(new KnotRange(range.from() + 1, range.to() - 1, range.knots(), range.sign())));
            }
            insides.put(range, known);
        }
        return known;
    }

    /** The least bound of the waiting nodes holds for the root, whenever the search ends. */
    private double search(KnotRange root) {
        PriorityQueue<KnotNode> waiting = new PriorityQueue<>(KnotNode.BEST_FIRST);
        KnotNode least = KnotNode.root(root);
        for (int step = 0; step < INSIDE_STEPS && !least.isLeaf(); step++) {
            for (List<KnotRange> ranges : least.children()) {
                waiting.add(child(least, ranges, root, Double.POSITIVE_INFINITY));
            }
            least = waiting.remove();
        }
        return least.bound;
    }
}
