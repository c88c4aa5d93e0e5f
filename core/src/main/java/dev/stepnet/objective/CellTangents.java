package dev.stepnet.objective;

import dev.stepnet.work.Meter;

/** For each edge of a {@link TangentGrid} a line, height + slope x level, below the cell's loss. The slopes ascend, but for rounding. */
final class CellTangents implements CellCost {
    private static final int STRIDE = BinnedPoints.STRIDE;

    final double[] heights;
    final double[] slopes;

    private final TangentGrid grid;

    CellTangents(TangentGrid grid, double[] heights, double[] slopes) {
        this.grid = grid;
        this.heights = heights;
        this.slopes = slopes;
    }

    @Override
    public CellCost plus(double[] histogram, Meter meter) {
        meter.spend((grid.isCurved ? 16L : 6L) * grid.edges.length);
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
        CellTangents sum = new CellTangents(grid, heights.clone(), slopes.clone());
        for (int edge = 0; edge < grid.edges.length; edge++) {
            sum.addTangent(edge, before);
        }
        return sum;
    }

    /** Adds the tangent of some rows, given the sums of their bins before each edge. */
    private void addTangent(int edge, double[] before) {
        int last = grid.edges.length - 1;
        if (!grid.isCurved) {
            addRows(edge, before, 0, edge, -grid.down);
            addRows(edge, before, edge, last, grid.up);
            return;
        }
        double level = grid.edges[edge];
        int from = grid.curveStart[edge];
        int to = grid.curveEnd[edge];
        // A bin in which the curve ends takes one slope for all its rows.
        int below = Math.max(0, from - 1);
        int above = Math.min(last, to + 1);
        addRows(edge, before, 0, below, -grid.down);
        addBin(edge, before, below, from);
        addBin(edge, before, to, above);
        addRows(edge, before, above, last, grid.up);
        double weight = before[STRIDE * to] - before[STRIDE * from];
        heights[edge] += (before[STRIDE * to + 2] - before[STRIDE * from + 2] - level * level * weight) / 2;
        slopes[edge] += level * weight - (before[STRIDE * to + 1] - before[STRIDE * from + 1]);
    }

    private void addBin(int edge, double[] before, int from, int to) {
        double weight = before[STRIDE * to] - before[STRIDE * from];
        if (weight > 0) {
            double mean = (before[STRIDE * to + 1] - before[STRIDE * from + 1]) / weight;
            addRows(edge, before, from, to, grid.slopeAt(mean - grid.edges[edge]));
        }
    }

    private void addRows(int edge, double[] before, int from, int to, double slope) {
        double weight = before[STRIDE * to] - before[STRIDE * from];
        heights[edge] += slope * (before[STRIDE * to + 1] - before[STRIDE * from + 1]) - grid.sag(slope) * weight;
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
    int binAt(double tilt) {
        return Math.min(grid.edges.length - 2, TangentGrid.lastAtMost(slopes, tilt));
    }

    /** Where the lines at a bin's two edges meet. */
    double kink(int bin) {
        double level = (heights[bin] - heights[bin + 1]) / (slopes[bin + 1] - slopes[bin]);
        return level > grid.edges[bin + 1] ? grid.edges[bin + 1] : level > grid.edges[bin] ? level : grid.edges[bin];
    }

    /** The height of the mean of a bin's two lines whose slope is the tilt. A mean of lower bounds is one too. */
    double height(int bin, double tilt) {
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
                heights[bin] + (slopes[bin] - tilt) * grid.edges[bin],
                heights[bin + 1] + (slopes[bin + 1] - tilt) * grid.edges[bin + 1]);
    }

    @Override
    public double stiffness() {
        return mostTilt() - leastTilt();
    }

    /** Rows on opposite sides of the best level cannot both gain from one move, so each side has its whole cost. */
    @Override
    public double[] prices(double tilt, double[] reachable, Meter meter) {
        meter.spend(5L * grid.edges.length);
        double[] prices = new double[2 * grid.edges.length];
        new Toll(grid, this, tilt, -1, reachable).price(prices);
        new Toll(grid, this, tilt, 1, reachable).price(prices);
        return prices;
    }

    @Override
    public long bytes() {
        return 64 + 16L * grid.edges.length;
    }
}
