package dev.stepnet.search;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.output.Block;
import dev.stepnet.output.Estimate;
import dev.stepnet.output.Moments;
import dev.stepnet.output.Moments.Bowl;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Groups;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Bounds for squared loss, from each cell's moments, in three steps of rising cost: every cell with a law of its own;
 * the laws tied as the layer ties them; and what the open points must add ({@link OpenSquares}).
 */
final class SquaredBounds {
    private static final int MAX_CACHED = 100_000;

    private final Objective objective;
    private final Groups points;
    private final Moments moments;
    private final Map<List<BitSet>, int[][]> ties = new ConcurrentHashMap<>();

    SquaredBounds(Objective objective, Groups points, Moments moments) {
        this.objective = objective;
        this.points = points;
        this.moments = moments;
    }

    Bound initial() {
        return new Sums(Occupancy.EMPTY, new double[0], new int[0][], 0, Estimate.exactly(0));
    }

    /** For each occupied cell, the free laws that it sums. */
    private int[][] uses(Head head, int[] cells, Meter meter) {
        if (head.isOpen) {
            int[][] own = new int[cells.length][];
            Arrays.setAll(own, slot -> new int[] {slot});
            return own;
        }
        if (ties.size() > MAX_CACHED) {
            ties.clear();
        }
        meter.spend(200L * cells.length);
        return ties.computeIfAbsent(
                Arrays.stream(cells).mapToObj(head::pattern).toList(),
                patterns -> Block.uses(head.lastWidth, patterns, objective.hasBase(), meter.uncounted()));
    }

    /** The moments of the occupied cells. */
    private final class Sums implements Bound {
        private final Occupancy occupancy;
        private final double[] sums;
        private final int[][] uses;

        /** The number of free laws if the cells' laws are tied, and otherwise 0. */
        private final int tiedLaws;

        private final Estimate estimate;

        Sums(Occupancy occupancy, double[] sums, int[][] uses, int tiedLaws, Estimate estimate) {
            this.occupancy = occupancy;
            this.sums = sums;
            this.uses = uses;
            this.tiedLaws = tiedLaws;
            this.estimate = estimate;
        }

        @Override
        public Estimate estimate() {
            return estimate;
        }

        @Override
        public long bytes() {
            return 200 + 8L * sums.length;
        }

        @Override
        public Bound refine(Position child, long[] decided, int count, double cutoff, Workspace workspace) {
            Head head = child.head();
            int stride = moments.stride();
            Occupancy next = occupancy.plus(head, points, decided, count);
            double[] more = Arrays.copyOf(sums, next.cells().length * stride);
            for (int i = 0; i < count; i++) {
                moments.add(
                        Position.point(decided[i]), more, stride * next.slot(head.cell(Position.state(decided[i]))));
            }
            workspace.meter.spend((5L + stride) * (count + 10L * next.cells().length));
            boolean same = next.cells().length == uses.length;
            int[][] nextUses = same ? uses : uses(head, next.cells(), workspace.meter);
            int laws = same ? tiedLaws : Block.areIndependent(nextUses) ? 0 : Block.laws(nextUses);
            Sums unbounded = new Sums(next, more, nextUses, laws, Estimate.exactly(0));
            return cutoff <= 0
                    ? unbounded
                    : new Sums(next, more, nextUses, laws, unbounded.bound(child, cutoff, workspace));
        }

        private Estimate bound(Position position, double cutoff, Workspace workspace) {
            int size = moments.lawSize();
            int stride = moments.stride();
            @Nullable Bowl[] bowls = new Bowl[uses.length];
            double[][] laws = new double[uses.length][];
            Cells cells = null;
            double lower = 0;
            double upper = 0;
            for (int slot = 0; slot < uses.length; slot++) {
                int rows = occupancy.rows()[slot];
                Bowl bowl;
                if (uses[slot].length == 0) {
                    bowl = Bowl.of(sums, (slot + 1) * stride - 1, 0, rows);
                } else if (rows < size) {
                    continue; // So few rows can as a rule be fitted exactly, and leaving rows out keeps a bound true.
                } else {
                    bowl = Bowl.of(sums, slot * stride, size, rows);
                    bowls[slot] = bowl;
                    laws[slot] = bowl == null ? new double[0] : bowl.coefficients();
                }
                if (bowl == null) {
                    cells = cells == null ? position.cells(points, workspace.meter) : cells;
                    Block block = new Block(1, new int[][] {rowsOf(position, cells, slot)}, new int[][] {{0}});
                    bowl = reduced(
                            Arrays.copyOfRange(sums, slot * stride, (slot + 1) * stride), block, workspace.meter);
                }
                lower += bowl == null ? 0 : bowl.lower();
                upper += bowl == null ? Double.POSITIVE_INFINITY : bowl.upper();
            }
            Estimate free = new Estimate(Rounding.down(lower, uses.length), upper);
            if (free.lower() >= cutoff) {
                return free;
            }
            double open = OpenSquares.least(moments, position, occupancy, sums, bowls, laws, workspace);
            Estimate better = new Estimate(Rounding.down(free.lower() + open, 1), upper);
            return tiedLaws == 0 || better.lower() >= cutoff
                    ? better
                    : tied(position, better, bowls, cutoff, workspace);
        }

        private Estimate tied(
                Position position, Estimate free, @Nullable Bowl[] bowls, double cutoff, Workspace workspace) {
            int size = moments.lawSize();
            int columns = tiedLaws * size;
            workspace.meter.spend(100 + (long) columns * columns * (columns + 2L * uses.length));
            double[] gram = Moments.tie(sums, size, uses, tiedLaws);
            Bowl bowl =
                    Bowl.of(gram, 0, columns, Arrays.stream(occupancy.rows()).sum() + uses.length);
            boolean steep = bowl != null
                    && bowl.lower() < cutoff
                    && OpenSquares.isSteep(gram, 0, bowl, Cholesky.inverse(bowl.factor(), columns));
            if (bowl == null) {
                Cells cells = position.cells(points, workspace.meter);
                int[][] rows = new int[uses.length][];
                Arrays.setAll(rows, slot -> rowsOf(position, cells, slot));
                bowl = reduced(gram, new Block(tiedLaws, rows, uses), workspace.meter);
            }
            if (bowl == null) {
                return new Estimate(free.lower(), Double.POSITIVE_INFINITY);
            }
            double open = 0;
            if (steep) {
                double[][] laws = new double[uses.length][size];
                for (int slot = 0; slot < uses.length; slot++) {
                    for (int law : uses[slot]) {
                        for (int j = 0; j < size; j++) {
                            laws[slot][j] += bowl.coefficients()[law * size + j];
                        }
                    }
                }
                open = OpenSquares.least(moments, position, occupancy, sums, bowls, laws, workspace);
            }
            return new Estimate(Math.max(free.lower(), Rounding.down(bowl.lower() + open, 1)), bowl.upper());
        }

        private int[] rowsOf(Position position, Cells cells, int slot) {
            int[] rows = cells.rows()[
                    cells.patterns().indexOf(position.head().pattern(occupancy.cells()[slot]))];
            return Block.weighted(objective, rows);
        }

        /** The bowl on exactly independent columns, for a design that doubles find singular. */
        private @Nullable Bowl reduced(double[] gram, Block block, Meter meter) {
            int[] kept = block.independentColumns(objective, meter);
            double[] selected = Moments.select(gram, block.laws() * moments.lawSize(), kept);
            return Bowl.of(
                    selected, 0, kept.length, Arrays.stream(occupancy.rows()).sum() + uses.length);
        }
    }
}
