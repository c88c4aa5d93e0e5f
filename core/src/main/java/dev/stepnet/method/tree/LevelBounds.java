package dev.stepnet.method.tree;

import dev.stepnet.objective.BinnedPoints;
import dev.stepnet.objective.CellCost;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.LevelLoss;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.TiedLevels;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * Bounds for constant laws under a {@link LevelLoss}, from each cell's cost: the levels tied as the layer ties them, and
 * then what the open points must add. The rows themselves are solved only where the costs are too coarse to tell.
 */
final class LevelBounds {
    /** Solves a node's decided rows. */
    interface RowSolver {
        Estimate solve(NodeDomain domain, double cutoff, Meter meter);
    }

    private final Problem problem;
    private final LevelLoss loss;
    private final DistinctPoints points;
    private final BinnedPoints binned;
    private final RowSolver rows;
    private final CellCost empty;

    LevelBounds(Problem problem, LevelLoss loss, DistinctPoints points, RowSolver rows, Meter meter) {
        this.problem = problem;
        this.loss = loss;
        this.points = points;
        this.rows = rows;
        binned = new BinnedPoints(problem, loss, points, meter);
        empty = loss.empty();
    }

    NodeBound initial() {
        return new Costs(Occupancy.EMPTY, new CellCost[0], 0, Estimate.exactly(0));
    }

    /** The costs of the occupied cells. A child shares those of the cells that gain no row. */
    private final class Costs extends CellBound {
        private final CellCost[] costs;

        /** How often a cell has gained rows. */
        private final int additions;

        Costs(Occupancy occupancy, CellCost[] costs, int additions, Estimate estimate) {
            super(occupancy, estimate);
            this.costs = costs;
            this.additions = additions;
        }

        @Override
        public long bytes() {
            return 200 + costs.length * empty.bytes();
        }

        @Override
        public NodeBound recall(double[] memo) {
            return with(new Estimate(0, memo[0]));
        }

        private Costs with(Estimate other) {
            return new Costs(occupancy, costs, additions, other);
        }

        @Override
        public NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace) {
            Costs next = plus(child.head(), decided, count, workspace.meter);
            return cutoff <= 0 ? next : next.with(next.upTo(child, cutoff, workspace));
        }

        private Costs plus(Head head, long[] decided, int count, Meter meter) {
            Occupancy next = occupancy.plus(head, points.start(), decided, count);
            double[][] histograms = new double[next.cells().length][];
            for (int i = 0; i < count; i++) {
                int slot = next.slot(head.cell(NodeDomain.state(decided[i])));
                if (histograms[slot] == null) {
                    histograms[slot] = binned.emptyHistogram();
                }
                binned.add(NodeDomain.point(decided[i]), histograms[slot]);
            }
            meter.spend((5L + histograms.length / 2 + 5L * binned.binsPerPoint()) * count);
            CellCost[] more = Arrays.copyOf(costs, histograms.length);
            int added = additions;
            for (int slot = 0; slot < more.length; slot++) {
                if (histograms[slot] != null) {
                    more[slot] = (slot < costs.length ? costs[slot] : empty).plus(histograms[slot], meter);
                    added++;
                }
            }
            return new Costs(next, more, added, Estimate.exactly(0));
        }

        private Estimate upTo(NodeDomain domain, double cutoff, Workspace workspace) {
            Head head = domain.head();
            int[] patterns = new int[costs.length];
            Arrays.setAll(patterns, slot -> head.patternBits(occupancy.cells()[slot]));
            int roundings = additions + head.lastWidth;
            double aim = cutoff + 2 * loss.margin(cutoff, roundings);
            TiedLevels levels = head.isOpen
                    ? new TiedLevels(costs)
                    : TiedLevels.of(problem, costs, patterns, head.lastWidth, aim, workspace.meter);
            double sum = levels.lower();
            if (sum < aim && OpenRowBound.appliesTo(domain)) {
                sum += OpenRowBound.added(domain, aim - sum, step -> new Prices(this, levels, domain, step, workspace));
            }
            double lower = loss.proven(sum, roundings);
            double upper = levels.upper() + loss.margin(levels.lower(), roundings);
            if (lower >= cutoff || upper < cutoff) {
                return new Estimate(lower, upper);
            }
            Estimate solved = rows.solve(domain, cutoff, workspace.meter);
            return new Estimate(Math.max(lower, solved.lower()), solved.upper());
        }
    }

    /** The prices of the open points under the tilted costs. A cell with no decided row takes any point for nothing. */
    private final class Prices extends OpenRowBound {
        /** Covers the rounding of a sum of weights. */
        private static final double INFLATION = 1 + 1e-6;

        private final double[][] prices;

        Prices(Costs decided, TiedLevels levels, NodeDomain domain, int step, Workspace workspace) {
            super(domain, step, 6 + 10 * binned.binsPerPoint(), workspace);
            int[] cells = decided.occupancy.cells();
            double[][] reachable = new double[head.cellCount()][];
            long[] open = domain.open();
            for (int i = 0; i < open.length; i += step) {
                for (int cell : head.reach(NodeDomain.state(open[i]))) {
                    if (reachable[cell] == null) {
                        reachable[cell] = new double[loss.bins()];
                    }
                    binned.addWeights(NodeDomain.point(open[i]), INFLATION * step, reachable[cell]);
                }
            }
            workspace.meter.spend(6L * binned.binsPerPoint() * open.length / step);
            prices = new double[reachable.length][];
            for (int slot = 0; slot < cells.length; slot++) {
                if (reachable[cells[slot]] != null) {
                    prices[cells[slot]] =
                            decided.costs[slot].prices(levels.tilt(slot), reachable[cells[slot]], workspace.meter);
                }
            }
        }

        @Override
        double price(int cell, int point) {
            return prices[cell] == null ? 0 : binned.price(point, prices[cell]);
        }
    }
}
