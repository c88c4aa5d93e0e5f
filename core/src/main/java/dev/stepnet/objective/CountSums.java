package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Poisson loss under constant laws, where a cell needs only the sums W of w, S of w y, and Y of w y ln(y). Under a tilt t
 * its best mean is (S + t) / W, and its least cost Y + t - (S + t) ln((S + t) / W).
 *
 * <p>The terms of a cost cancel, so each cost and price takes its own allowance for rounding off, which also covers its
 * share in any sum that it goes into. The bins of the counts serve only the prices.
 */
final class CountSums implements LevelLoss {
    private static final int MOST_BINS = 16;

    /** A cell of less weight counts as empty, and the underflow in a sum of counts is far below it too. */
    private static final double FAINT = 1e-100;

    /** A tilt leaves this share of a cell's counts, which is far more than the rounding of their sum. */
    private static final double KEPT = 1e-6;

    /** Beyond this ratio to the rows that may join it, a cell's weight hardly raises their prices. */
    private static final double STIFFEST = 1e4;

    private final double unit;
    private final double[] counts;

    /** The least and the greatest count in each bin. */
    private final double[] lows;

    private final double[] highs;

    /** The relative error of any sum over the rows, and of the sums of costs and prices on top of it. */
    private final double error;

    /** At least abs(ln(y)) for every count but 0. */
    private final double longestLog;

    private final double totalWeight;
    private final double totalCount;

    private CountSums(Problem problem) {
        unit = problem.target.scaledUnit().doubleValue();
        counts = IntStream.range(0, problem.table.rows())
                .mapToDouble(row -> problem.target.scaled(row) * unit)
                .toArray();
        double[] sorted = Arrays.stream(counts).sorted().toArray();
        lows = lows(sorted);
        highs = lows.clone();
        double weighted = 0;
        for (int row = 0; row < counts.length; row++) {
            highs[bin(row)] = Math.max(highs[bin(row)], counts[row]);
            weighted += problem.table.weights().scaled(row) * counts[row];
        }
        totalCount = weighted;
        totalWeight = problem.scaledWeight();
        error = (4.0 * counts.length + 128) * Rounding.EPSILON;
        double least = Arrays.stream(sorted).filter(y -> y > 0).findFirst().orElse(1);
        longestLog = Math.max(
                Math.abs(StrictMath.log(least)), Math.abs(StrictMath.log(Math.max(least, sorted[sorted.length - 1]))));
    }

    /** Null if the counts are so large that rounding would leave little of a loss, which is about 1/2 a row. */
    static @Nullable CountSums of(Problem problem) {
        CountSums sums = new CountSums(problem);
        return sums.error * sums.totalCount * (1 + sums.longestLog) < 1e-4 * sums.totalWeight ? sums : null;
    }

    /** A bin for each count if there are few, and otherwise bins of equally many rows. */
    private static double[] lows(double[] sorted) {
        double[] distinct =
                Arrays.stream(sorted).distinct().limit(MOST_BINS + 1).toArray();
        return distinct.length <= MOST_BINS
                ? distinct
                : DoubleStream.concat(
                                DoubleStream.of(distinct[1]),
                                IntStream.range(0, MOST_BINS)
                                        .mapToDouble(k -> sorted[(int) ((long) k * sorted.length / MOST_BINS)]))
                        .sorted()
                        .distinct()
                        .toArray();
    }

    @Override
    public int bins() {
        return lows.length;
    }

    @Override
    public int bin(int row) {
        int found = Arrays.binarySearch(lows, counts[row]);
        return found >= 0 ? found : -found - 2;
    }

    @Override
    public double secondMoment(double weight, double target) {
        return target == 0 ? 0 : weight * (target * unit * StrictMath.log(target * unit));
    }

    @Override
    public CellCost empty() {
        return new Sums(0, 0, 0);
    }

    /** What is left is underflow, and the rounding of a ridge's part, which is smaller than the cells' where it matters. */
    @Override
    public double margin(double bound, int additions) {
        return error * Math.abs(bound) + FAINT;
    }

    private final class Sums implements CellCost {
        private final double weight;
        private final double count;
        private final double logs;

        Sums(double weight, double count, double logs) {
            this.weight = weight;
            this.count = count;
            this.logs = logs;
        }

        @Override
        public CellCost plus(double[] histogram, Meter meter) {
            double weights = 0;
            double targets = 0;
            double moments = 0;
            for (int at = 0; at < histogram.length; at += BinnedPoints.STRIDE) {
                weights += histogram[at];
                targets += histogram[at + 1];
                moments += histogram[at + 2];
            }
            return new Sums(weight + weights, count + targets * unit, logs + moments);
        }

        @Override
        public double leastTilt() {
            return weight < FAINT || count < FAINT ? 0 : -count * (1 - KEPT);
        }

        /** Any tilt above 0 is allowed. No best one exceeds all the counts, or all the weight at a level of 0. */
        @Override
        public double mostTilt() {
            return weight < FAINT ? 0 : totalCount + totalWeight;
        }

        @Override
        public double level(double tilt) {
            return weight < FAINT ? 0 : StrictMath.log(Math.max(Double.MIN_NORMAL, (count + tilt) / weight));
        }

        @Override
        public double lower(double tilt) {
            return cost(tilt, -1);
        }

        @Override
        public double upper(double tilt) {
            return cost(tilt, 1);
        }

        /** The cost's slopes are 1 + level in S and the mean in W, and Y errs by a share of S x the longest logarithm. */
        private double cost(double tilt, int side) {
            if (weight < FAINT) {
                return 0;
            }
            double level = level(tilt);
            double size = count * (2 + longestLog) + (count + Math.abs(tilt)) * (2 + Math.abs(level));
            return logs + tilt - (count + tilt) * level + side * error * size;
        }

        @Override
        public double stiffness() {
            return count;
        }

        /**
         * The cost rises from its least by W x the loss of its mean m. Rows above m are helped only by a higher level and
         * rows below it only by a lower one, so each side may share all of that rise among its own rows. With r units of
         * W for each of its own, a row pays the least over the means n of r loss(m, n) + loss(y, n), which is at least
         * r m ln(m / n) + y ln(c / n) for any c and n = (r m + c) / (r + 1). Here c is the middle of the row's bin.
         */
        @Override
        public double[] prices(double tilt, double[] reachable, Meter meter) {
            double[] prices = new double[2 * lows.length];
            if (weight < FAINT) {
                return prices;
            }
            double doubt = error * (count + Math.abs(tilt)) + FAINT * FAINT;
            double highest = (count + tilt + doubt) / weight * (1 + error);
            double lowest = (count + tilt - doubt) / weight * (1 - error);
            int below = 0;
            while (below < highs.length && highs[below] < lowest) {
                below++;
            }
            int above = below;
            while (above < lows.length && lows[above] <= highest) {
                above++;
            }
            price(0, below, lowest, reachable, prices, meter);
            price(above, lows.length, highest, reachable, prices, meter);
            return prices;
        }

        private void price(int from, int to, double mean, double[] reachable, double[] prices, Meter meter) {
            double joining = Rounding.TINY;
            for (int bin = from; bin < to; bin++) {
                joining += reachable[bin];
            }
            double ratio = Math.min(STIFFEST, weight / joining * (1 - error));
            for (int bin = from; bin < to; bin++) {
                if (reachable[bin] > 0) {
                    meter.spend(80);
                    double middle = (lows[bin] + highs[bin]) / 2;
                    double met = (ratio * mean + middle) / (ratio + 1);
                    prices[2 * bin] = ratio * mean * logBelow(mean / met);
                    prices[2 * bin + 1] = middle == 0 ? 0 : unit * logBelow(middle / met);
                }
            }
        }

        private double logBelow(double ratio) {
            double log = StrictMath.log(Math.max(Double.MIN_NORMAL, ratio));
            return log - error * (1 + Math.abs(log));
        }

        @Override
        public long bytes() {
            return 48;
        }
    }
}
