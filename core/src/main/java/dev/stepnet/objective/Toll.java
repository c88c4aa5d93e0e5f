package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;

/**
 * What a joining row pays, for each unit of its weight, as a cell's level moves one way from the best. Each step of
 * the move costs the cell something, and that is shared among the rows whose targets lie beyond it. So all rows
 * together never pay more than the move costs. A row's price is the least of its toll plus its loss.
 *
 * <p>The toll is convex and piecewise linear. Levels are multiplied by the side, so that it always runs upwards.
 */
final class Toll {
    /** A row this near to a level counts as passed, lest rounding in a kink keep it paying. */
    private static final double SLACK = 16 * Rounding.EPSILON;

    private final TangentGrid grid;
    private final CellTangents cell;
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

    Toll(TangentGrid grid, CellTangents cell, double tilt, int side, double[] reachable) {
        this.grid = grid;
        this.cell = cell;
        this.tilt = tilt;
        this.side = side;
        this.reachable = reachable;
        int best = cell.binAt(tilt);
        least = cell.height(best, tilt);
        level = side * cell.kink(best);
        first = side * grid.means[best] > level ? best : best + side;
        farthest = side > 0 ? grid.highest : grid.lowest;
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
        return place >= 0 && place < grid.edges.length;
    }

    /** Gives each bin the line, below toll + loss for every target, that suits its mean. */
    void price(double[] prices) {
        double before = 0;
        for (int bin = first; isOnGrid(bin); bin += side) {
            if (reachable[bin] > 0) {
                double target = side * grid.means[bin];
                while (nextLevel + (grid.isCurved ? slope : 0) < target) {
                    before = slope;
                    advance();
                }
                double chosen = grid.isCurved && target - level < slope ? Math.max(before, target - level) : slope;
                prices[2 * bin] = toll - chosen * level - grid.sag(chosen);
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
        double passed = side * grid.edges[side > 0 ? edge - 1 : edge];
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
        return side > 0 ? grid.up : grid.down;
    }
}
