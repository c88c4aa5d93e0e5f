package dev.stepnet.objective;

import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import dev.stepnet.work.Stopped;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A bound for deep plain networks under a loss of the residual. A layer of w neurons leaves at most 2^w outputs, so no
 * network beats the best clustering of the targets into that many levels, whatever the inputs are.
 *
 * <p>Each row is best served by the level just below or just above its target, and the higher one suits the higher
 * targets. So the clusters are runs of the sorted rows. The breaks between them are found by bisecting their ranges,
 * leaving out the rows within a range. That gives a true bound whenever the work runs out.
 */
final class ClusterBound {
    private static final long WORK = 10_000_000;

    /** Beyond this width the levels are too many to place, and bound next to nothing. */
    private static final int MAX_WIDTH = 2;

    /** Break k lies from {@code low[k]} to {@code high[k]}. The first and the last are the ends of the rows. */
    private record Breaks(int[] low, int[] high, BigFraction bound) {}

    private final Problem problem;
    private final ConvexOutput output;
    private final Meter meter;
    private final Map<List<Integer>, BigFraction> runs = new HashMap<>();
    private int[] sorted = new int[0];
    private BigFraction proved = BigFraction.ZERO;

    private ClusterBound(Problem problem, Meter meter) {
        this.problem = problem;
        this.meter = meter;
        output = new ConvexOutput(problem);
    }

    /** The bound, or 0 where it does not apply. It says nothing if each of the points can have a level, and a first
     * layer that is narrow itself is as a rule searched sooner. */
    static BigFraction of(Problem problem, int points, Meter meter) {
        List<Integer> widths = problem.modelClass().widths();
        int narrowest = widths.size() < 2 || widths.get(0) <= MAX_WIDTH ? Integer.MAX_VALUE : Collections.min(widths);
        if (problem.lawSize > 1 || problem.loss.degree() == 0 || narrowest > MAX_WIDTH || points <= 1 << narrowest) {
            return BigFraction.ZERO;
        }
        ClusterBound search = new ClusterBound(problem, meter.limitedTo(WORK));
        try {
            search.bisect(1 << narrowest);
            return search.proved;
        } catch (Stopped e) {
            return search.proved;
        }
    }

    private void bisect(int levels) {
        sorted = Sorting.order(problem.table.rows(), problem.target.values()::compare, meter);
        int[] low = new int[levels + 1];
        int[] high = new int[levels + 1];
        low[levels] = sorted.length;
        Arrays.fill(high, 1, levels + 1, sorted.length);
        PriorityQueue<Breaks> waiting = new PriorityQueue<>(Comparator.comparing(Breaks::bound));
        waiting.add(bounded(low, high));
        while (true) {
            Breaks least = waiting.remove();
            proved = least.bound;
            int widest = 0;
            for (int k = 1; k < levels; k++) {
                widest = least.high[k] - least.low[k] > least.high[widest] - least.low[widest] ? k : widest;
            }
            if (widest == 0) {
                return;
            }
            int middle = (least.low[widest] + least.high[widest]) >>> 1;
            int[] lower = least.high.clone();
            int[] higher = least.low.clone();
            // The breaks are in order, so those before one are no later than it, and those after it no earlier.
            for (int k = 0; k <= levels; k++) {
                lower[k] = k <= widest ? Math.min(lower[k], middle) : lower[k];
                higher[k] = k >= widest ? Math.max(higher[k], middle + 1) : higher[k];
            }
            waiting.add(bounded(least.low, lower));
            waiting.add(bounded(higher, least.high));
        }
    }

    private Breaks bounded(int[] low, int[] high) {
        BigFraction bound = BigFraction.ZERO;
        for (int k = 1; k < low.length; k++) {
            meter.spend(200L * Meter.BIG);
            if (low[k] - high[k - 1] > 1) {
                bound = problem.loss.combine(
                        bound, runs.computeIfAbsent(List.of(high[k - 1], low[k]), this::leastLoss));
            }
        }
        return new Breaks(low, high, bound);
    }

    private BigFraction leastLoss(List<Integer> run) {
        int[] rows = Arrays.copyOfRange(sorted, run.get(0), run.get(1));
        meter.spend(20_000 + 10L * rows.length);
        RowPartition cell = new RowPartition(0, List.of(new BitSet()), new int[][] {rows});
        return output.lowerBound(CoupledCells.free(problem, cell), meter);
    }
}
