package dev.stepnet.objective;

import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/** Each point's rows, summed by the bin of their target: the weight, that times the target, and a second moment. */
public final class BinnedPoints {
    /** The doubles that a histogram has for each bin. */
    static final int STRIDE = 3;

    private final int binCount;

    /** Where each point's entries begin. It has one for each bin that holds any of its rows. */
    private final int[] start;

    private final int[] bins;
    private final double[] sums;

    public BinnedPoints(Problem problem, LevelLoss loss, DistinctPoints points, Meter meter) {
        binCount = loss.bins();
        start = new int[points.count() + 1];
        bins = new int[points.rows().length];
        sums = new double[STRIDE * bins.length];
        int[] latest = new int[binCount];
        Arrays.fill(latest, -1);
        int entries = 0;
        for (int point = 0; point < points.count(); point++) {
            meter.spend(30L * points.size(point));
            for (int i = points.start()[point]; i < points.start()[point + 1]; i++) {
                int row = points.rows()[i];
                int bin = loss.bin(row);
                if (latest[bin] < start[point]) {
                    bins[entries] = bin;
                    latest[bin] = entries++;
                }
                double weight = problem.table.weights().scaled(row);
                double target = problem.target.scaled(row);
                sums[STRIDE * latest[bin]] += weight;
                sums[STRIDE * latest[bin] + 1] += weight * target;
                sums[STRIDE * latest[bin] + 2] += loss.secondMoment(weight, target);
            }
            start[point + 1] = entries;
        }
    }

    public int count() {
        return start.length - 1;
    }

    /** The mean number of bins that a point's rows are in, rounded up. */
    public int binsPerPoint() {
        return (start[count()] + count() - 1) / count();
    }

    public double[] emptyHistogram() {
        return new double[STRIDE * binCount];
    }

    public void add(int point, double[] histogram) {
        for (int entry = start[point]; entry < start[point + 1]; entry++) {
            for (int k = 0; k < STRIDE; k++) {
                histogram[STRIDE * bins[entry] + k] += sums[STRIDE * entry + k];
            }
        }
    }

    /** Adds a multiple of a point's weight in each bin to a sum for each bin. */
    public void addWeights(int point, double factor, double[] into) {
        for (int entry = start[point]; entry < start[point + 1]; entry++) {
            into[bins[entry]] += factor * sums[STRIDE * entry];
        }
    }

    /** A point's price under a cell's {@link CellCost#prices}. */
    public double price(int point, double[] prices) {
        double sum = 0;
        for (int entry = start[point]; entry < start[point + 1]; entry++) {
            int at = 2 * bins[entry];
            sum += prices[at] * sums[STRIDE * entry] + prices[at + 1] * sums[STRIDE * entry + 1];
        }
        return sum;
    }
}
