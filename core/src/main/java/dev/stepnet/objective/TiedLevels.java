package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Unties the levels of a layer's cells, by Lagrange multipliers. Each level is a sum of the base and some terms, so the
 * levels obey linear relations, such as t00 + t11 = t01 + t10. Tilting the cells' costs by a multiple of a relation
 * changes no network's loss, and the tilted costs' minima then add up to a bound. The best tilts give the least loss.
 *
 * <p>Relations are in integers and their multiples lie on a binary grid, so the tilts cancel exactly.
 */
public final class TiedLevels {
    private static final int HALVINGS = 10;
    private static final int MAX_SWEEPS = 12;

    /** Sweeps end when one adds less than this share of what the bound lacks. */
    private static final double SLOW = 0.02;

    /** The sum over some cells of factor x level is 0 in every network. */
    private record Relation(int[] cells, long[] factors) {}

    private final LevelCost[] costs;
    private final double[] tilts;
    private double lower;

    /** A guess at what better tilts could add. */
    private double doubt;

    /** Starts with no tilts, which gives each cell a level of its own. */
    public TiedLevels(LevelCost[] cells) {
        costs = cells;
        tilts = new double[cells.length];
        lower = sum();
    }

    /**
     * Seeks the best tilts, one relation at a time. It may stop once the bound reaches {@code enough}.
     *
     * @param patterns the neurons that fire in each cell, as bits
     */
    public static TiedLevels of(
            Problem problem, LevelCost[] cells, int[] patterns, int width, double enough, Meter meter) {
        Ridge ridge = problem.ridge();
        int count = cells.length + (ridge == null ? 0 : width);
        LevelCost[] costs = Arrays.copyOf(cells, count, LevelCost[].class);
        int[] sums = new int[count];
        double range = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            sums[cell] = patterns[cell] << 1 | (problem.hasBase ? 1 : 0);
            range += cells[cell].mostTilt() - cells[cell].leastTilt();
        }
        for (int term = 0; ridge != null && term < width; term++) {
            costs[cells.length + term] = new Square(ridge.scaledPrice(0), range);
            sums[cells.length + term] = 2 << term;
        }
        TiedLevels levels = new TiedLevels(costs);
        meter.spend(40L * count);
        if (levels.lower < enough && range > Rounding.TINY) {
            double quantum = Rounding.scale(1, Math.getExponent(range) - 44);
            levels.ascend(levels.relations(sums, width + 1, meter), quantum, enough, meter);
        }
        return levels;
    }

    /** The bound, but for the rounding that {@link LevelLoss#proven} allows for. */
    public double lower() {
        return lower;
    }

    /** A guess at the least loss from above. */
    public double upper() {
        double sum = doubt;
        for (int cell = 0; cell < costs.length; cell++) {
            sum += costs[cell].upper(tilts[cell]);
        }
        return sum;
    }

    public double tilt(int cell) {
        return tilts[cell];
    }

    private double sum() {
        double sum = 0;
        for (int cell = 0; cell < costs.length; cell++) {
            sum += costs[cell].lower(tilts[cell]);
        }
        return sum;
    }

    /**
     * One relation for each cell outside a basis, by elimination in integers. The basis takes the stiffest cells, so
     * that a cell which can bear little tilt holds up no relation but its own.
     *
     * @param sums the laws that each cell sums, as bits
     */
    private List<Relation> relations(int[] sums, int laws, Meter meter) {
        Integer[] order = new Integer[costs.length];
        Arrays.setAll(order, cell -> cell);
        Arrays.sort(order, (a, b) -> Double.compare(costs[b].stiffness(), costs[a].stiffness()));
        List<Relation> relations = new ArrayList<>();
        // A row holds a sum of laws, and then its factors on the basis and on the cell at hand.
        long[][] echelon = new long[laws][];
        int[] pivots = new int[laws];
        int[] basis = new int[laws + 1];
        int rank = 0;
        for (int cell : order) {
            meter.spend(10L * laws * (rank + 1));
            long[] row = new long[2 * laws + 1];
            for (int law = 0; law < laws; law++) {
                row[law] = sums[cell] >> law & 1;
            }
            row[laws + rank] = 1;
            basis[rank] = cell;
            for (int k = 0; k < rank; k++) {
                eliminate(row, echelon[k], pivots[k], k == 0 ? 1 : echelon[k - 1][pivots[k - 1]]);
            }
            int pivot = 0;
            while (row[pivot] == 0) {
                pivot++;
            }
            if (pivot < laws) {
                pivots[rank] = pivot;
                echelon[rank++] = row;
            } else {
                relations.add(relation(basis, Arrays.copyOfRange(row, laws, laws + rank + 1)));
            }
        }
        return relations;
    }

    /** Bareiss's step. Its entries are minors of at most 17 columns of bits, so it divides exactly and cannot overflow. */
    private static void eliminate(long[] row, long[] by, int pivot, long lastPivot) {
        long factor = row[pivot];
        for (int j = 0; j < row.length; j++) {
            row[j] = (row[j] * by[pivot] - by[j] * factor) / lastPivot;
        }
    }

    private static Relation relation(int[] basis, long[] factors) {
        int[] cells = new int[factors.length];
        int count = 0;
        for (int k = 0; k < factors.length; k++) {
            if (factors[k] != 0) {
                cells[count] = basis[k];
                factors[count++] = factors[k];
            }
        }
        return new Relation(Arrays.copyOf(cells, count), factors);
    }

    private void ascend(List<Relation> relations, double quantum, double enough, Meter meter) {
        for (int sweep = 0; sweep < MAX_SWEEPS && lower < enough && !relations.isEmpty(); sweep++) {
            doubt = 0;
            for (Relation relation : relations) {
                meter.spend(20L * HALVINGS * relation.cells.length);
                balance(relation, quantum);
            }
            double before = lower;
            lower = sum();
            if (relations.size() == 1) {
                return;
            }
            doubt += Math.abs(lower - before);
            if (lower - before < SLOW * Math.min(lower, enough - lower)) {
                return;
            }
        }
    }

    /** Adds the multiple of a relation under which the cells' best levels obey it. No tilt leaves its range. */
    private void balance(Relation relation, double quantum) {
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        for (int k = 0; k < relation.cells.length; k++) {
            int cell = relation.cells[k];
            double least = (costs[cell].leastTilt() - tilts[cell]) / relation.factors[k];
            double most = (costs[cell].mostTilt() - tilts[cell]) / relation.factors[k];
            low = Math.max(low, Math.min(least, most));
            high = Math.min(high, Math.max(least, most));
        }
        // The quantum that is kept from each end is far more than the rounding of these limits.
        if (!(high - low > 4 * quantum)) {
            return;
        }
        low += 2 * quantum;
        high -= 2 * quantum;
        double step = 0;
        double breach = 0;
        double[] breaches = {Double.NaN, Double.NaN};
        for (int halving = 0; halving < HALVINGS; halving++) {
            step = (low + high) / 2;
            breach = breach(relation, step);
            breaches[breach < 0 ? 0 : 1] = breach;
            low = breach < 0 ? step : low;
            high = breach < 0 ? high : step;
        }
        // The best step is often at an end of the range, where a cell gives way altogether.
        step = Double.isNaN(breaches[0]) ? low : Double.isNaN(breaches[1]) ? high : step;
        doubt += (high - low) * Math.abs(breach);
        step = quantum * Math.rint(step / quantum);
        for (int k = 0; k < relation.cells.length; k++) {
            tilts[relation.cells[k]] += step * relation.factors[k];
        }
    }

    /** How far the best levels are from obeying a relation, after a step along it. It rises with the step. */
    private double breach(Relation relation, double step) {
        double sum = 0;
        for (int k = 0; k < relation.cells.length; k++) {
            int cell = relation.cells[k];
            sum += relation.factors[k] * costs[cell].level(tilts[cell] + step * relation.factors[k]);
        }
        return sum;
    }

    /** What a ridge charges for one term. Its tilt is kept so small that the charge stays within the cells' weight. */
    private record Square(double price, double range) implements LevelCost {
        @Override
        public double leastTilt() {
            return -mostTilt();
        }

        @Override
        public double mostTilt() {
            return Math.min(range, 2 * Math.sqrt(price) * Math.sqrt(range));
        }

        @Override
        public double level(double tilt) {
            return tilt == 0 ? 0 : tilt / (2 * price);
        }

        @Override
        public double lower(double tilt) {
            return -tilt * level(tilt) / 2;
        }

        @Override
        public double stiffness() {
            return 2 * price;
        }
    }
}
