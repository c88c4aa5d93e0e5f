package dev.stepnet.method.segment;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * A step of the recurrence that rules out whole runs of starts. A piece from any start s of a run that ends at b costs
 * at least cost(s, b) + cost(b, end). The least of total(s) + cost(s, b) does not depend on the end, so one cost bounds
 * the run. Runs have the lengths 1, 2, 4 and so on, and are aligned to their length.
 */
final class RunSkipping {
    /** The ends that one job takes, each beginning from the best start of the one before. */
    private static final int BATCH = 256;

    private final Series series;
    private final Costs costs;
    private final Sweep.Step step;
    private final ForkJoin jobs;
    private final int[] starts;

    /** For each power of two and each run of that length, the least of total(s) + cost(s, b). */
    private final double[][] runs;

    RunSkipping(Series series, Costs costs, Sweep.Step step, ForkJoin jobs) {
        this.series = series;
        this.costs = costs;
        this.step = step;
        this.jobs = jobs;
        starts = step.starts();
        // Bounding a level of runs takes as long as trying every start for one end.
        int levels = Math.min(step.ends().length, Integer.SIZE - Integer.numberOfLeadingZeros(starts.length));
        runs = new double[levels][];
    }

    void run() {
        long price = costs.price(0, series.end());
        jobs.forEach(runs.length, price * starts.length * runs.length, (meter, level) -> {
            runs[level] = new double[starts.length >> level];
            Arrays.setAll(runs[level], run -> least(run << level, ((run + 1) << level) - 1, meter));
        });
        int[] ends = step.ends();
        jobs.forEach((ends.length + BATCH - 1) / BATCH, price * ends.length * runs.length * 4, (meter, batch) -> {
            int best = 0;
            for (int i = batch * BATCH; i < Math.min(ends.length, (batch + 1) * BATCH); i++) {
                best = answer(ends[i], best, meter);
            }
        });
    }

    private double least(int first, int last, Meter meter) {
        double least = step.totals()[starts[last]];
        for (int i = first; i < last; i++) {
            least = Math.min(least, total(i, cost(starts[i], starts[last], meter)));
        }
        return least;
    }

    /** Answers for one end, and returns the best start. */
    private int answer(int end, int guess, Meter meter) {
        int found = Arrays.binarySearch(starts, series.lastStart(end));
        int count = found >= 0 ? found + 1 : -found - 1;
        if (count == 0) {
            return guess;
        }
        int best = guess;
        double least = total(best, cost(starts[best], end, meter));
        double lower = least;
        while (count > 0) {
            double cost = cost(starts[count - 1], end, meter);
            double total = total(count - 1, cost);
            if (total < least) {
                least = total;
                best = count - 1;
            }
            // The slack lets a run that merely ties be skipped. Its own bound still counts.
            int level = Math.min(Integer.numberOfTrailingZeros(count), runs.length - 1);
            while (level > 0 && series.join(runs[level][(count >> level) - 1], cost) < least - step.slack()) {
                level--;
            }
            lower = Math.min(lower, series.join(runs[level][(count >> level) - 1], cost));
            count -= 1 << level;
        }
        step.next()[end] = Rounding.down(lower, 2);
        step.chosen()[end] = starts[best];
        return best;
    }

    private double total(int start, double cost) {
        return series.join(step.totals()[starts[start]], cost);
    }

    private double cost(int from, int to, Meter meter) {
        return costs.estimate(from, to, step.slack(), meter).lower();
    }
}
