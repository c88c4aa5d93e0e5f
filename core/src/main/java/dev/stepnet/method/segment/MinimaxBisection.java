package dev.stepnet.method.segment;

import dev.stepnet.work.ForkJoin;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Max loss, by bisection on the loss. For a given limit, each piece in turn runs on until one more point would cost the
 * limit. No path below the limit can be ahead of that one: its piece would contain one of those overlong pieces. So if
 * the end is not reached, every path costs at least as much as the cheapest of them.
 *
 * <p>The least number of rows is ignored, which leaves the bound true but perhaps not tight.
 */
final class MinimaxBisection {
    private final Series series;
    private final Costs costs;
    private final PathFitter fitter;
    private final ForkJoin jobs;

    /** The cheapest overlong piece of the latest trial. */
    private double overlong;

    /** Its dearest piece that was accepted. */
    private double dearest;

    MinimaxBisection(Series series, Costs costs, PathFitter fitter, ForkJoin jobs) {
        this.series = series;
        this.costs = costs;
        this.fitter = fitter;
        this.jobs = jobs;
    }

    void run() {
        int[] best = {};
        double low = 0;
        double high = fitter.cutoff();
        // Both ends move to costs of pieces, and so meet after few trials. The first tests the incumbent itself.
        for (double limit = high;
                low < high && !fitter.isClosed();
                limit = Math.max(Math.nextUp(low), (low + high) / 2)) {
            int[] path = trial(limit);
            if (path[path.length - 1] == series.end()) {
                best = path;
                high = dearest;
            } else {
                low = overlong;
                fitter.prove(low);
            }
        }
        int[] found = best;
        if (found.length > 0 && IntStream.range(1, found.length).allMatch(i -> series.allows(found[i - 1], found[i]))) {
            fitter.offer(found, jobs);
        }
    }

    private int[] trial(double limit) {
        overlong = Double.POSITIVE_INFINITY;
        dearest = 0;
        int[] path = new int[series.pieces() + 1];
        int size = 1;
        for (; size < path.length && path[size - 1] < series.end(); size++) {
            path[size] = reach(path[size - 1], limit);
        }
        return Arrays.copyOf(path, size);
    }

    /** Doubles the piece until it is too dear, and then bisects. */
    private int reach(int from, double limit) {
        int accepted = from;
        int refused = series.end() + 1;
        double acceptedCost = 0;
        double refusedCost = Double.POSITIVE_INFINITY;
        while (refused - accepted > 1) {
            int to = refused > series.end()
                    ? Math.min(series.end(), 2 * accepted - from + 1)
                    : (accepted + refused) >>> 1;
            double cost = costs.estimate(from, to, 0, jobs.meter()).lower();
            fitter.count(1);
            if (cost < limit) {
                accepted = to;
                acceptedCost = cost;
            } else {
                refused = to;
                refusedCost = cost;
            }
        }
        overlong = Math.min(overlong, refusedCost);
        dearest = Math.max(dearest, acceptedCost);
        return accepted;
    }
}
