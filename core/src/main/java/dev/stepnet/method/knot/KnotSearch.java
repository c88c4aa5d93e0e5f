package dev.stepnet.method.knot;

import dev.stepnet.exact.Fractions;
import dev.stepnet.method.RunContext;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.work.Meter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Branch and bound on the ranges of the knots. It takes the node of least bound, and goes depth first below it while the
 * queue is full. A line with fewer knots is among its leaves, with the spare knots in the gap of another.
 */
final class KnotSearch {
    /** The work between two reports of the bound. */
    private static final long REPORT_EVERY = 50_000_000;

    private final RunContext run;
    private final ValueMoments values;
    private final KnotBounds bounds;
    private final Incumbent<Evaluation> incumbent;
    private final Meter meter;
    private final int mostWaiting;
    private final KnotRange whole;
    private final PriorityQueue<KnotNode> waiting = new PriorityQueue<>(KnotNode.BEST_FIRST);

    /** No node that is still to be searched has a smaller bound. */
    private double leastOpen;

    private double leastDiscarded = Double.POSITIVE_INFINITY;

    /** The least loss of a leaf that was solved, or of no knot at all. */
    private BigFraction leastSolved;

    private double cutoff;

    KnotSearch(
            RunContext run,
            ValueMoments values,
            KnotBounds bounds,
            Incumbent<Evaluation> incumbent,
            int knots,
            int mostWaiting) {
        this.run = run;
        this.values = values;
        this.bounds = bounds;
        this.incumbent = incumbent;
        this.mostWaiting = mostWaiting;
        meter = run.meter();
        whole = KnotRange.of(0, values.count() - 1, knots);
        leastSolved = solve(List.of());
        if (knots > 0) {
            waiting.add(KnotNode.root(whole));
        }
    }

    /** Searches until it has done about so much more work, and says whether it has finished. */
    boolean advance(long work) {
        long start = meter.used();
        long reported = start;
        updateCutoff();
        try {
            while (!waiting.isEmpty() && waiting.element().bound < cutoff && !incumbent.isClosed()) {
                if (meter.used() - start >= work) {
                    return false;
                }
                for (int i = 0; i < 64 && !waiting.isEmpty(); i++) {
                    leastOpen = waiting.element().bound;
                    descend(waiting.remove());
                }
                if (meter.used() - reported >= REPORT_EVERY) {
                    reported = meter.used();
                    report();
                }
            }
            leastOpen = waiting.isEmpty() ? Double.POSITIVE_INFINITY : waiting.element().bound;
            return true;
        } finally {
            report();
        }
    }

    private void descend(KnotNode top) {
        Deque<KnotNode> path = new ArrayDeque<>(List.of(top));
        while (!path.isEmpty()) {
            KnotNode node = path.pop();
            if (!keeps(node.bound)) {
                continue;
            }
            if (node.isLeaf()) {
                leastSolved = Fractions.min(leastSolved, solve(node.ranges));
            } else if (waiting.size() < mostWaiting) {
                waiting.addAll(children(node));
            } else {
                children(node).stream().sorted(KnotNode.BEST_FIRST.reversed()).forEach(path::push);
            }
        }
    }

    private List<KnotNode> children(KnotNode node) {
        List<KnotNode> children = new ArrayList<>();
        for (List<KnotRange> ranges : node.children()) {
            if (values.hasRoomFor(ranges)) {
                incumbent.count(1);
                KnotNode child = bounds.child(node, ranges, whole, cutoff);
                if (keeps(child.bound)) {
                    children.add(child);
                }
            }
        }
        return children;
    }

    /** A node that cannot gain more than the tolerance is discarded, and its bound stays in the result. */
    private boolean keeps(double bound) {
        if (bound >= cutoff) {
            leastDiscarded = Math.min(leastDiscarded, bound);
        }
        return bound < cutoff;
    }

    private BigFraction solve(List<KnotRange> ranges) {
        PlacedKnots leaf = new PlacedKnots(values, ranges, meter);
        BigFraction loss = leaf.loss();
        if (loss.compareTo(incumbent.upper()) < 0 && incumbent.offer(leaf.line().evaluate(values, meter))) {
            updateCutoff();
            run.settings().listener().accept(Bounds.of(incumbent));
        }
        return loss;
    }

    private void updateCutoff() {
        cutoff = Fractions.roundUp(
                incumbent.cutoff().value().divide(run.problem().unit()));
    }

    private void report() {
        double least = Math.min(leastOpen, leastDiscarded);
        incumbent.prove(
                Double.isInfinite(least)
                        ? leastSolved
                        : Fractions.min(
                                leastSolved,
                                BigFraction.from(least).multiply(run.problem().unit())));
        run.settings().listener().accept(Bounds.of(incumbent));
    }
}
