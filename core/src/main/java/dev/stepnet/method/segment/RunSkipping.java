package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * Finds the best start of the last piece by ruling out whole runs of starts. A piece from any start s of a run that ends
 * at b costs at least cost(s, b) + cost(b, end). The least of total(s) + cost(s, b) does not depend on the end, so one
 * cost bounds the run. Runs have the lengths 1, 2, 4 and so on, and are aligned to their length.
 */
final class RunSkipping implements Starts {
    /** The ends that one job takes, each beginning from the best start of the one before. */
    private static final int BATCH = 256;

    /** Trying to forget the oldest start takes a long piece's cost, and mostly fails. */
    private static final int FORGET_EVERY = 8;

    private final Series series;
    private final Costs costs;
    private final Slack slack;
    private final Meter meter;
    private final int[] starts;
    private final double[] totals;

    /** For each power of two and each run of that length, the least of total(s) + cost(s, b); NaN until it is needed. */
    private final double[][] runs;

    private int size;

    /** The starts before this one are forgotten. */
    private int oldest;

    private int latestBest;

    RunSkipping(Series series, Costs costs, Slack slack, Meter meter) {
        this(series, costs, slack, meter, series.end(), bits(series.end()));
    }

    private RunSkipping(Series series, Costs costs, Slack slack, Meter meter, int capacity, int levels) {
        this.series = series;
        this.costs = costs;
        this.slack = slack;
        this.meter = meter;
        starts = new int[capacity];
        totals = new double[capacity];
        runs = new double[levels][];
        for (int level = 0; level < levels; level++) {
            runs[level] = new double[capacity >> level];
            Arrays.fill(runs[level], Double.NaN);
        }
    }

    private static int bits(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count);
    }

    /** Answers a step. All its starts are known, so its ends can be shared among threads. */
    static void run(Series series, Costs costs, Sweep.Step step, ForkJoin jobs) {
        int count = step.starts().length;
        // Bounding a level of runs takes as long as trying every start for one end.
        int levels = Math.min(step.ends().length, bits(count));
        RunSkipping all = new RunSkipping(series, costs, new Slack(step.slack(), 0), jobs.meter(), count, levels);
        Arrays.stream(step.starts()).forEach(start -> all.add(start, step.totals()[start]));
        long price = costs.price(0, series.end());
        jobs.forEach(levels, price * count * levels, (meter, level) -> {
            for (int run = 0; run < all.runs[level].length; run++) {
                all.bound(level, run, meter);
            }
        });
        int[] ends = step.ends();
        jobs.forEach((ends.length + BATCH - 1) / BATCH, price * ends.length * levels * 4, (meter, batch) -> {
            all.answer(step, batch * BATCH, Math.min(ends.length, (batch + 1) * BATCH), meter);
        });
    }

    private void answer(Sweep.Step step, int firstEnd, int lastEnd, Meter own) {
        for (int i = firstEnd, guess = 0; i < lastEnd; i++) {
            int end = step.ends()[i];
            int found = Arrays.binarySearch(starts, series.lastStart(end));
            int count = found >= 0 ? found + 1 : -found - 1;
            if (count > 0) {
                Choice best = bestIndex(end, count, guess, own);
                guess = best.start();
                step.next()[end] = best.lower();
                step.chosen()[end] = starts[guess];
            }
        }
    }

    private void add(int start, double total) {
        starts[size] = start;
        totals[size++] = total;
    }

    /**
     * A start whose total with its piece up to the newcomer is no better than the newcomer's own is forgotten: going on
     * to any later end adds at least the cost that the newcomer pays. That holds only for the ends that the newcomer is
     * allowed, which is why it waits for the admission.
     */
    @Override
    public void admit(int start, double total) {
        while (size % FORGET_EVERY == 0
                && oldest < size
                && Rounding.down(total(oldest, cost(starts[oldest], start, meter)), 1) >= total) {
            oldest++;
        }
        add(start, total);
    }

    @Override
    public Choice best(int end) {
        Choice best = bestIndex(end, size, Math.max(latestBest, oldest), meter);
        latestBest = best.start();
        return new Choice(starts[latestBest], best.lower());
    }

    /** The choice among the first so many starts, by its index. */
    private Choice bestIndex(int end, int allowed, int guess, Meter own) {
        int best = guess;
        double guessed = cost(starts[guess], end, own);
        double least = total(guess, guessed);
        double lower = least;
        for (int count = allowed; count > oldest; ) {
            double cost = count - 1 == guess ? guessed : cost(starts[count - 1], end, own);
            double total = total(count - 1, cost);
            if (total < least) {
                least = total;
                best = count - 1;
            }
            int level = Math.min(Integer.numberOfTrailingZeros(count), Math.min(runs.length - 1, bits(count - oldest)));
            double skipped = series.join(bound(level, (count >> level) - 1, own), cost);
            // The slack lets a run that merely ties be skipped. Its own bound still counts.
            while (level > 0 && skipped < least - slack.ofPiece()) {
                level--;
                skipped = series.join(bound(level, (count >> level) - 1, own), cost);
            }
            lower = Math.min(lower, skipped);
            count -= 1 << level;
        }
        return new Choice(best, Rounding.down(lower, 2));
    }

    private double bound(int level, int run, Meter own) {
        if (Double.isNaN(runs[level][run])) {
            int last = ((run + 1) << level) - 1;
            double least = totals[last];
            for (int i = Math.max(oldest, run << level); i < last; i++) {
                least = Math.min(least, total(i, cost(starts[i], starts[last], own)));
            }
            runs[level][run] = least;
        }
        return runs[level][run];
    }

    private double total(int index, double cost) {
        return series.join(totals[index], cost);
    }

    private double cost(int from, int to, Meter own) {
        return costs.estimate(from, to, slack.ofCost(from, to), own).lower();
    }
}
