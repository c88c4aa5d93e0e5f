package dev.stepnet.method.segment;

import dev.stepnet.work.Meter;
import java.util.stream.IntStream;

/**
 * The recurrence for any number of breaks at a price: the best total up to a position is the least, over the starts of
 * the last piece, of the start's own total, the price and the piece's cost. One pass from left to right finds them all.
 * Every total is a lower bound, and short by at most two slacks a piece.
 */
final class OptimalPartitioning {
    /** With more intervals than this, as on a smooth trend, skipping is quicker than functional pruning. */
    private static final int MAX_INTERVALS = 100;

    private final Series series;
    private final Costs costs;
    private final double price;
    private final Slack slack;
    private final Meter meter;

    /** For each position that was reached, the least total up to it, without a break there. */
    private final double[] totals;

    private final int[] chosen;
    private Starts starts;
    private int reached;

    /** The positions before this one are the starts that the last total knows of, if a path can end there. */
    private int admitted;

    OptimalPartitioning(Series series, Costs costs, double price, Slack slack, Meter meter) {
        this.series = series;
        this.costs = costs;
        this.price = price;
        this.slack = slack;
        this.meter = meter;
        totals = new double[series.end() + 1];
        chosen = new int[series.end() + 1];
        starts = costs instanceof SquaredCosts squared && squared.isConstant()
                ? new FunctionalPruning(squared, slack, -1, 1, meter)
                : new RunSkipping(series, costs, slack, meter);
    }

    /** The last position whose total is known. */
    int reached() {
        return reached;
    }

    /** Goes on by one position. If a stop cuts it short, what was reached still holds, but it cannot go on. */
    void advance() {
        int end = reached + 1;
        int next = admitted;
        for (; series.allows(next, end); next++) {
            if (starts instanceof FunctionalPruning pruning && pruning.intervals() > MAX_INTERVALS) {
                starts = new RunSkipping(series, costs, slack, meter);
                IntStream.range(0, next).forEach(this::admit);
            }
            admit(next);
        }
        if (next == 0) {
            totals[end] = Double.POSITIVE_INFINITY;
        } else {
            Starts.Choice best = starts.best(end);
            totals[end] = best.lower();
            chosen[end] = best.start();
        }
        // Only now: until a total knows of a start, the bound must allow for that start by itself.
        admitted = next;
        reached = end;
    }

    private void admit(int start) {
        if (Double.isFinite(totals[start])) {
            starts.admit(start, asStart(start));
        }
    }

    private double asStart(int position) {
        return position == 0 ? 0 : Math.max(0, Math.nextDown(totals[position] + price));
    }

    /**
     * A bound on what any path of the whole series pays for the rows that were reached and the breaks between them.
     * Before the end, its piece there may have too few rows so far, and then starts at a position not yet admitted.
     */
    double lower() {
        double least = totals[reached];
        for (int start = admitted; start < reached && reached < series.end(); start++) {
            least = Math.min(least, asStart(start));
        }
        return least;
    }

    /** The best path up to a position that was reached, and that is 0 or has enough rows before it. */
    int[] path(int end) {
        return Series.pathTo(end, chosen);
    }
}
