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

    /** A row this near to a level counts as passed, lest rounding in a kink keep it paying. */
    private static final double SLACK = 16 * Rounding.EPSILON;

    private static final int STRIDE = BinnedPoints.STRIDE;

    private final Problem problem;
    private final double up;
    private final double down;
    private final boolean isCurved;

    /** Bin b holds the targets from edge b up to the next. The last is empty. */
    private final double[] edges;

    /** The mean target of each bin, or not a number if it has none. */
    private final double[] means;

    /** Its lowest and highest target, or its edge if it has none. */
    private final double[] lowest;

    private final double[] highest;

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
        lowest = new double[edges.length];
        highest = new double[edges.length];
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
            lowest[bin] = row > first ? targets[first] : edges[bin];
            highest[bin] = row > first ? targets[row - 1] : edges[bin];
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
        return chain * (96 * totalWeight + 8 * Math.abs(bound) / Math.min(up, down)) + Rounding.TINY;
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

        /** Rows on opposite sides of the best level cannot both gain from one move, so each side has its whole cost. */
        @Override
        public double[] prices(double tilt, double[] reachable, Meter meter) {
            meter.spend(5L * edges.length);
            double[] prices = new double[2 * edges.length];
            new Toll(this, tilt, -1, reachable).price(prices);
            new Toll(this, tilt, 1, reachable).price(prices);
            return prices;
        }

        @Override
        public long bytes() {
            return 64 + 16L * edges.length;
        }
    }

    /**
     * What a joining row pays, for each unit of its weight, as a cell's level moves one way from the best. Each step of
     * the move costs the cell something, and that is shared among the rows whose targets lie beyond it. So all rows
     * together never pay more than the move costs. A row's price is the least of its toll plus its loss.
     *
     * <p>The toll is convex and piecewise linear. Levels are multiplied by the side, so that it always runs upwards.
     */
    private final class Toll {
        private final Lines cell;
        private final double tilt;
        private final int side;
        private final double[] reachable;
        private final double least;

        /** The side's nearest bin. */
        private final int first;

        /** For each bin, its target that is farthest on this side. */
        private final double[] farthest;

        /** The edge whose line is to be followed next. */
        private int edge;

        /** The nearest bin that may still pay, and the weight from there on. */
        private int paying;

        private double weight;

        /** Where the current piece starts; the cell's cost there and its slope; the toll there and its slope. */
        private double level;

        private double cost;
        private double costSlope;
        private double toll;
        private double slope;

        /** The same for the next piece, or a level of infinity if there is none. */
        private double nextLevel;

        private double nextCostSlope;

        Toll(Lines cell, double tilt, int side, double[] reachable) {
            this.cell = cell;
            this.tilt = tilt;
            this.side = side;
            this.reachable = reachable;
            int best = cell.binAt(tilt);
            least = cell.height(best, tilt);
            level = side * cell.kink(best);
            first = side * means[best] > level ? best : best + side;
            farthest = side > 0 ? highest : lowest;
            edge = side > 0 ? best + 1 : best;
            paying = first;
            for (int bin = first; isOnGrid(bin); bin += side) {
                weight += reachable[bin];
            }
            // This covers the rounding as the weights are taken off again.
            weight = weight * (1 + 1e-9) + Rounding.TINY;
            findNext();
        }

        private boolean isOnGrid(int place) {
            return place >= 0 && place < edges.length;
        }

        /** Gives each bin the line, below toll + loss for every target, that suits its mean. */
        void price(double[] prices) {
            double before = 0;
            for (int bin = first; isOnGrid(bin); bin += side) {
                if (reachable[bin] > 0) {
                    double target = side * means[bin];
                    while (nextLevel + (isCurved ? slope : 0) < target) {
                        before = slope;
                        advance();
                    }
                    double chosen = isCurved && target - level < slope ? Math.max(before, target - level) : slope;
                    prices[2 * bin] = toll - chosen * level - sag(chosen);
                    prices[2 * bin + 1] = side * chosen;
                }
            }
        }

        /** The cost may turn onto the next edge's line once that is no lower. Where it hardly turns, rows may stop paying. */
        private void findNext() {
            if (!isOnGrid(edge) || slope == steepest()) {
                nextLevel = Double.POSITIVE_INFINITY;
                return;
            }
            double rising = side * (cell.slopes[edge] - tilt);
            double lead = cost - (cell.heights[edge] + rising * level - least);
            boolean turns = rising - costSlope > 1e-9 * cell.stiffness();
            double passed = side * edges[side > 0 ? edge - 1 : edge];
            nextCostSlope = turns ? rising : costSlope;
            nextLevel = turns ? level + (lead > 0 ? lead / (rising - costSlope) : 0) : passed > level ? passed : level;
            edge += side;
        }

        private void advance() {
            cost += costSlope * (nextLevel - level);
            toll += slope * (nextLevel - level);
            level = nextLevel;
            costSlope = nextCostSlope;
            for (; isOnGrid(paying) && side * farthest[paying] <= level + SLACK; paying += side) {
                weight -= reachable[paying];
            }
            slope = costSlope < steepest() * weight ? costSlope / weight : steepest();
            findNext();
        }

        private double steepest() {
            return side > 0 ? up : down;
        }
    }
}
