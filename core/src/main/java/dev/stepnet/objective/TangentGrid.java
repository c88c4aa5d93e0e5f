package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Quantile or Huber loss under constant laws. A cell's loss is bounded by its tangents at fixed levels, which are the
 * edges of the targets' bins. Tangents add, so a cell that gains rows never looks at its old ones again.
 *
 * <p>Both losses of a residual r are the most of s r - k s^2 / 2 over slopes s from -down to up, with k = 1 for Huber
 * loss and 0 for quantiles. So any such slope for each row gives a line below the loss, however it was chosen.
 */
final class TangentGrid implements LevelLoss {
    /** No target is farther than this from an edge. Lowering Huber's delta to it only lowers the loss. */
    private static final double STEEPEST = 3;

    private static final int STRIDE = BinnedPoints.STRIDE;

    private final Problem problem;
    private final double up;
    private final double down;
    private final boolean isCurved;

    /** Bin b holds the targets from edge b up to the next. The last is empty. */
    private final double[] edges;

    /** The mean target of each bin, or not a number if it has none. */
    private final double[] means;

    /** For each edge, the bins from the first up to the second lie wholly in the quadratic part of the loss. */
    private final int[] curveStart;

    private final int[] curveEnd;
    private final int fullestBin;
    private final double totalWeight;

    TangentGrid(Problem problem, ClippedPull slopes) {
        this.problem = problem;
        up = Math.min(STEEPEST, slopes.up());
        down = Math.min(STEEPEST, slopes.down());
        isCurved = slopes.isCurved();
        double[] targets = new double[problem.table.rows()];
        Arrays.setAll(targets, problem.target::scaled);
        Arrays.sort(targets);
        edges = edges(targets, isCurved);
        means = new double[edges.length];
        curveStart = new int[edges.length];
        curveEnd = new int[edges.length];
        double curve = isCurved ? up : 0;
        int fullest = 0;
        for (int bin = 0, row = 0; bin < edges.length; bin++) {
            int first = row;
            double sum = 0;
            while (row < targets.length && targets[row] < edges[bin + 1]) {
                sum += targets[row++];
            }
            means[bin] = sum / (row - first);
            fullest = Math.max(fullest, row - first);
            int below = lastAtMost(edges, edges[bin] - curve);
            curveStart[bin] = edges[below] < edges[bin] - curve ? below + 1 : below;
            curveEnd[bin] = lastAtMost(edges, edges[bin] + curve);
        }
        fullestBin = fullest;
        totalWeight = problem.scaledWeight();
    }

    /**
     * Edges at even ranks and at even distances, and a few beyond the targets, where tied levels may lie. Tangents
     * miss a share of the loss that falls with the square of their number, so this many miss about one row's loss.
     */
    private static double[] edges(double[] sorted, boolean isCurved) {
        int parts = (int) Math.max(32, Math.min(512, 1.5 * Math.sqrt(sorted.length)));
        double least = sorted[0];
        double most = sorted[sorted.length - 1];
        DoubleStream.Builder edges = DoubleStream.builder().add(0);
        boolean everyKink = !isCurved && sorted.length <= 2 * parts;
        for (int i = 0; everyKink && i < sorted.length; i++) {
            edges.add(sorted[i]);
        }
        for (int i = 0; !everyKink && i <= parts; i++) {
            edges.add(sorted[(int) ((sorted.length - 1L) * i / parts)] + 0.0);
            edges.add(least + (most - least) * i / parts);
        }
        for (double beyond = 1; beyond > 0.01; beyond /= 4) {
            edges.add(least - beyond).add(most + beyond);
        }
        return edges.build().sorted().distinct().toArray();
    }

    /** The place of the last of some ascending values that is at most a limit, or 0. */
    private static int lastAtMost(double[] values, double limit) {
        int at = 0;
        for (int size = values.length; size > 1; size -= size / 2) {
            at = values[at + size / 2] <= limit ? at + size / 2 : at;
        }
        return at;
    }

    @Override
    public int bins() {
        return edges.length;
    }

    @Override
    public int bin(int row) {
        return lastAtMost(edges, problem.target.scaled(row));
    }

    @Override
    public CellCost empty() {
        return new Lines(new double[edges.length], new double[edges.length]);
    }

    /**
     * Targets are within 1, edges within 2 and slopes within 3. So each rounding in a chain moves a cell's line by at
     * most EPSILON x its weight x (16 + 8 abs(level)). A far level costs loss too: summed over the cells, weight x
     * abs(level) is at most 2.5 x the whole weight, plus the loss over the gentler slope.
     */
    @Override
    public double margin(double bound, int additions) {
        double chain = Rounding.EPSILON * (64.0 + fullestBin + edges.length + additions);
        return chain * (64 * totalWeight + 8 * Math.abs(bound) / Math.min(up, down)) + Rounding.TINY;
    }

    /** The loss's slope at a residual. */
    private double slopeAt(double residual) {
        if (isCurved) {
            return residual > up ? up : residual < -down ? -down : residual;
        }
        return residual > 0 ? up : -down;
    }

    /** What a line of this slope gives up to stay below the loss. */
    private double sag(double slope) {
        return isCurved ? slope * slope / 2 : 0;
    }

    /** For each edge a line, height + slope x level, below the cell's loss. The slopes ascend, but for rounding. */
    private final class Lines implements CellCost {
        private final double[] heights;
        private final double[] slopes;

        Lines(double[] heights, double[] slopes) {
            this.heights = heights;
            this.slopes = slopes;
        }

        @Override
        public CellCost plus(double[] histogram, Meter meter) {
            meter.spend((isCurved ? 16L : 6L) * edges.length);
            double[] before = histogram;
            double weight = 0;
            double moment = 0;
            double square = 0;
            for (int at = 0; at < before.length; at += STRIDE) {
                double nextWeight = weight + before[at];
                double nextMoment = moment + before[at + 1];
                double nextSquare = square + before[at + 2];
                before[at] = weight;
                before[at + 1] = moment;
                before[at + 2] = square;
                weight = nextWeight;
                moment = nextMoment;
                square = nextSquare;
            }
            Lines sum = new Lines(heights.clone(), slopes.clone());
            for (int edge = 0; edge < edges.length; edge++) {
                sum.addTangent(edge, before);
            }
            return sum;
        }

        /** Adds the tangent of some rows, given the sums of their bins before each edge. */
        private void addTangent(int edge, double[] before) {
            int last = edges.length - 1;
            if (!isCurved) {
                addRows(edge, before, 0, edge, -down);
                addRows(edge, before, edge, last, up);
                return;
            }
            double level = edges[edge];
            int from = curveStart[edge];
            int to = curveEnd[edge];
            // A bin in which the curve ends takes one slope for all its rows.
            int below = Math.max(0, from - 1);
            int above = Math.min(last, to + 1);
            addRows(edge, before, 0, below, -down);
            addBin(edge, before, below, from);
            addBin(edge, before, to, above);
            addRows(edge, before, above, last, up);
            double weight = before[STRIDE * to] - before[STRIDE * from];
            heights[edge] += (before[STRIDE * to + 2] - before[STRIDE * from + 2] - level * level * weight) / 2;
            slopes[edge] += level * weight - (before[STRIDE * to + 1] - before[STRIDE * from + 1]);
        }

        private void addBin(int edge, double[] before, int from, int to) {
            double weight = before[STRIDE * to] - before[STRIDE * from];
            if (weight > 0) {
                double mean = (before[STRIDE * to + 1] - before[STRIDE * from + 1]) / weight;
                addRows(edge, before, from, to, slopeAt(mean - edges[edge]));
            }
        }

        private void addRows(int edge, double[] before, int from, int to, double slope) {
            double weight = before[STRIDE * to] - before[STRIDE * from];
            heights[edge] += slope * (before[STRIDE * to + 1] - before[STRIDE * from + 1]) - sag(slope) * weight;
            slopes[edge] -= slope * weight;
        }

        @Override
        public double leastTilt() {
            return Math.min(0, slopes[0]);
        }

        @Override
        public double mostTilt() {
            return Math.max(0, slopes[slopes.length - 1]);
        }

        /** The bin in which the slope passes a tilt. */
        private int binAt(double tilt) {
            return Math.min(edges.length - 2, lastAtMost(slopes, tilt));
        }

        /** Where the lines at a bin's two edges meet. */
        private double kink(int bin) {
            double level = (heights[bin] - heights[bin + 1]) / (slopes[bin + 1] - slopes[bin]);
            return level > edges[bin + 1] ? edges[bin + 1] : level > edges[bin] ? level : edges[bin];
        }

        /** The height of the mean of a bin's two lines whose slope is the tilt. A mean of lower bounds is one too. */
        private double height(int bin, double tilt) {
            double share = (tilt - slopes[bin]) / (slopes[bin + 1] - slopes[bin]);
            return heights[bin] + (share > 1 ? 1 : share > 0 ? share : 0) * (heights[bin + 1] - heights[bin]);
        }

        @Override
        public double level(double tilt) {
            return kink(binAt(tilt));
        }

        @Override
        public double lower(double tilt) {
            return height(binAt(tilt), tilt);
        }

        @Override
        public double upper(double tilt) {
            int bin = binAt(tilt);
            return Math.min(
                    heights[bin] + (slopes[bin] - tilt) * edges[bin],
                    heights[bin + 1] + (slopes[bin + 1] - tilt) * edges[bin + 1]);
        }

        @Override
        public double stiffness() {
            return mostTilt() - leastTilt();
        }

        @Override
        public int split(double tilt) {
            return 2 * binAt(tilt);
        }

        @Override
        public double[] prices(double tilt, double downWeight, double upWeight, Meter meter) {
            meter.spend(8L * edges.length);
            double[] prices = new double[2 * edges.length];
            priceSide(tilt, -1, downWeight, prices);
            priceSide(tilt, 1, upWeight, prices);
            return prices;
        }

        /**
         * If all the side's weight W joined with one slope s, it would tilt the cell by s W more. A row takes its share
         * of that line, with the s that suits its bin best, and the level cancels. Each line is kept below 0 on the
         * other side of the best level, so that no level is charged by both sides.
         */
        private void priceSide(double tilt, int side, double weight, double[] prices) {
            int best = binAt(tilt);
            double level = kink(best);
            double least = height(best, tilt);
            double perWeight = 1 / weight;
            int at = best;
            double kink = level;
            for (int bin = best + side; bin >= 0 && bin < edges.length; bin += side) {
                if (Double.isNaN(means[bin])) {
                    continue;
                }
                double wanted = tilt + weight * pull(means[bin] - kink, side);
                while (side > 0 ? wanted > slopes[at + 1] && at + 2 < edges.length : wanted < slopes[at] && at > 0) {
                    at += side;
                    kink = kink(at);
                    wanted = tilt + weight * pull(means[bin] - kink, side);
                }
                double moved = wanted > slopes[at + 1] ? slopes[at + 1] : wanted < slopes[at] ? slopes[at] : wanted;
                double slope = (moved - tilt) * perWeight;
                slope = side * slope < 0 ? 0 : slope > up ? up : slope < -down ? -down : slope;
                double share = (height(at, moved) - least) * perWeight;
                prices[2 * bin] = (share < -slope * level ? share : -slope * level) - sag(slope);
                prices[2 * bin + 1] = slope;
            }
        }

        private double pull(double residual, int side) {
            return side * residual > 0 ? slopeAt(residual) : 0;
        }

        @Override
        public long bytes() {
            return 64 + 16L * edges.length;
        }
    }
}
