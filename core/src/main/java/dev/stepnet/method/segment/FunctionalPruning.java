package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * Finds the best start of the last piece for constant pieces under squared loss, by functional pruning.
 *
 * <p>If the last piece has the level m, a start s gives total(s) + the sum of w (y - m)^2 from s on. Later rows add the
 * same to every start, so which of two is better at m never changes. Intervals cover all levels, each with an owner
 * that is within one slack of the best start there, and a start that owns nothing is forgotten. An owner loses only
 * levels at which a newcomer is certainly no worse, and a newcomer is denied only those at which the owner is certainly
 * within the slack. So errors do not add up, ties go to the owner, and where rounding leaves doubt both get the level.
 */
final class FunctionalPruning implements Starts {
    /** Covers the few roundings in a radius. */
    private static final double DOUBT = 16 * Rounding.EPSILON;

    /** Noise leaves a few dozen intervals. A smooth trend leaves one for each start, and is no case for this method. */
    private static final int MAX_INTERVALS = 400;

    /** A start, with what is known of its piece up to some position. */
    private static final class Owner extends SquaredCosts.Level {
        final int start;
        final double total;
        int measuredUpTo;

        Owner(int start, double total) {
            this.start = start;
            this.total = total;
        }
    }

    /** Intervals of levels with their owners, in nearly ascending order. */
    private static final class Cover {
        int size;
        Owner[] owners = new Owner[16];
        double[] ends = new double[32];

        /** Widens an interval that the owner has there, if any. Shared levels would otherwise double at each start. */
        void grant(Owner owner, double low, double high) {
            for (int i = size - 1; i >= 0; i--) {
                if (owners[i].start == owner.start && low <= ends[2 * i + 1] && high >= ends[2 * i]) {
                    ends[2 * i] = Math.min(ends[2 * i], low);
                    ends[2 * i + 1] = Math.max(ends[2 * i + 1], high);
                    return;
                }
            }
            add(owner, low, high);
        }

        void add(Owner owner, double low, double high) {
            if (size == owners.length) {
                grow();
            }
            ends[2 * size] = low;
            ends[2 * size + 1] = high;
            owners[size++] = owner;
        }

        private void grow() {
            owners = Arrays.copyOf(owners, 2 * size);
            ends = Arrays.copyOf(ends, 4 * size);
        }
    }

    private final SquaredCosts costs;
    private final double slack;
    private final Slack ofCosts;
    private final double lowest;
    private final double highest;
    private final Meter meter;
    private Cover cover = new Cover();
    private Cover spare = new Cover();

    /** Covers the levels between two limits. */
    FunctionalPruning(SquaredCosts costs, Slack slack, double lowest, double highest, Meter meter) {
        this.costs = costs;
        this.slack = slack.ofPiece();
        ofCosts = slack;
        this.lowest = lowest;
        this.highest = highest;
        this.meter = meter;
    }

    /**
     * Answers a step, or tells that too many starts stay. Scaled targets lie in [-1, 1], as does every mean of them, and
     * each half of that range is a job of its own.
     */
    static boolean run(Series series, SquaredCosts costs, Sweep.Step step, ForkJoin jobs) {
        int[] ends = step.ends();
        double[][] lower = new double[2][ends.length];
        int[][] chosen = new int[2][ends.length];
        boolean[] finished = new boolean[2];
        jobs.forEach(2, 10 * costs.price(0, series.end()) * ends.length, (meter, half) -> {
            finished[half] = new FunctionalPruning(costs, new Slack(step.slack(), 0), half - 1, half, meter)
                    .sweep(series, step, lower[half], chosen[half]);
        });
        if (!finished[0] || !finished[1]) {
            return false;
        }
        for (int i = 0; i < ends.length; i++) {
            int half = lower[1][i] < lower[0][i] ? 1 : 0;
            step.next()[ends[i]] = lower[half][i];
            step.chosen()[ends[i]] = chosen[half][i];
        }
        return true;
    }

    private boolean sweep(Series series, Sweep.Step step, double[] lower, int[] chosen) {
        int[] starts = step.starts();
        for (int e = 0, admitted = 0; e < lower.length; e++) {
            int end = step.ends()[e];
            for (; admitted < starts.length && series.allows(starts[admitted], end); admitted++) {
                admit(starts[admitted], step.totals()[starts[admitted]]);
                if (cover.size > MAX_INTERVALS) {
                    return false;
                }
            }
            Choice best = admitted == 0 ? new Choice(0, Double.POSITIVE_INFINITY) : best(end);
            lower[e] = best.lower();
            chosen[e] = best.start();
        }
        return true;
    }

    int intervals() {
        return cover.size;
    }

    @Override
    public Choice best(int end) {
        double least = Double.POSITIVE_INFINITY;
        int chosen = 0;
        for (int i = 0; i < cover.size; i++) {
            Owner owner = cover.owners[i];
            measure(owner, end);
            if (owner.total + owner.leastCost < least) {
                least = owner.total + owner.leastCost;
                chosen = owner.start;
            }
        }
        return new Choice(chosen, Math.max(0, Math.nextDown(Math.nextDown(least) - slack)));
    }

    private void measure(Owner owner, int end) {
        // Short enough to be inlined: most calls find the owner measured.
        if (owner.measuredUpTo != end) {
            remeasure(owner, end);
        }
    }

    private void remeasure(Owner owner, int end) {
        meter.spend(costs.price(owner.start, end));
        costs.measure(owner.start, end, ofCosts.ofCost(owner.start, end) / 2, meter, owner);
        owner.measuredUpTo = end;
    }

    @Override
    public void admit(int start, double total) {
        Owner newcomer = new Owner(start, total);
        if (cover.size == 0) {
            cover.add(newcomer, lowest, highest);
            return;
        }
        meter.spend(10L * cover.size);
        spare.size = 0;
        for (int i = 0; i < cover.size; i++) {
            contest(cover.owners[i], cover.ends[2 * i], cover.ends[2 * i + 1], newcomer);
        }
        Cover old = cover;
        cover = spare;
        spare = old;
    }

    /** At level m the owner is ahead by the difference of their totals - cost - weight x (m - mean)^2. */
    private void contest(Owner owner, double low, double high, Owner newcomer) {
        measure(owner, newcomer.start);
        double lead = newcomer.total - owner.total;
        double rounding = 4 * Rounding.EPSILON * (Math.abs(lead) + owner.mostCost + slack) + Rounding.TINY;
        double leastRoom = lead - owner.mostCost + slack - rounding;
        double above = high - owner.mean;
        double below = owner.mean - low;
        double farthest = (above > below ? above : below) + owner.error;
        if (farthest * farthest * owner.mostWeight * (1 + DOUBT) <= leastRoom) {
            spare.add(owner, low, high);
            return;
        }
        // Within the first distance of the mean the newcomer gains at most a slack; beyond the second it loses nothing.
        // The error of the mean has room for the rounding of an interval's ends.
        double mostRoom = lead - owner.leastCost + rounding;
        double tolerated = leastRoom > 0 ? Math.sqrt(leastRoom / owner.mostWeight) * (1 - DOUBT) - owner.error : -1;
        double needed = mostRoom > 0 ? Math.sqrt(mostRoom / owner.leastWeight) * (1 + DOUBT) + owner.error : -1;
        if (needed > 0 && 4 * needed < tolerated) {
            // On a plateau of ties, a radius that drifted with rounding would leave a sliver to every start.
            needed = Math.scalb(2.0, Math.getExponent(needed));
        }
        divide(owner, low, high, Math.min(tolerated, needed), needed, newcomer);
    }

    /** The owner keeps the levels within one distance of its mean, and the newcomer gets those beyond another. */
    private void divide(Owner owner, double low, double high, double denied, double kept, Owner newcomer) {
        if (denied <= 0 || low < owner.mean - denied) {
            spare.grant(newcomer, low, denied > 0 ? Math.min(high, owner.mean - denied) : high);
        }
        double keptLow = Math.max(low, owner.mean - kept);
        double keptHigh = Math.min(high, owner.mean + kept);
        // A single level can go: closed intervals that cover all levels around it cover it too.
        if (kept > 0 && keptLow < keptHigh) {
            spare.add(owner, keptLow, keptHigh);
        }
        if (denied > 0 && high > owner.mean + denied) {
            spare.grant(newcomer, Math.max(low, owner.mean + denied), high);
        }
    }
}
