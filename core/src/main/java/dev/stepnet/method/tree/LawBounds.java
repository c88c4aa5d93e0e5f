package dev.stepnet.method.tree;

import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.NewtonBound;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.WarmStart;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds for any convex loss and any laws, from each cell's decided rows. Where the loss allows, a few Newton steps from
 * the parent's laws do. The loss's own solver is called where they prove nothing, or too little to tell.
 */
final class LawBounds {
    /** Newton's steps may leave this many mean rows' losses unproved, at first and if that is too many. */
    private static final double[] TOLERANCES = {1, 0.01};

    private final Problem problem;
    private final DistinctPoints points;
    private final ConvexOutput output;
    private final @Nullable NewtonBound newton;
    private final Ties.Cache ties;
    private final double totalWeight;

    LawBounds(SearchCaches caches, DistinctPoints points, ConvexOutput output) {
        problem = caches.problem;
        this.points = points;
        this.output = output;
        newton = caches.newton();
        ties = caches.ties;
        totalWeight = problem.scaledWeight();
    }

    NodeBound initial() {
        return new Cells(Occupancy.EMPTY, new Rows[0], Ties.NONE, new double[0], Estimate.exactly(0));
    }

    /** The rows of a cell that have any weight, in the batches in which they were decided. */
    private record Rows(int[] latest, int count, @Nullable Rows earlier) {
        int[] all() {
            int[] all = new int[count];
            for (Rows batch = this; batch != null; batch = batch.earlier) {
                System.arraycopy(batch.latest, 0, all, batch.count - batch.latest.length, batch.latest.length);
            }
            return all;
        }
    }

    private final class Cells extends CellBound {
        private final Rows[] rows;
        private final Ties tied;

        /** What a {@link WarmStart} begins from. */
        private final double[] guesses;

        Cells(Occupancy occupancy, Rows[] rows, Ties tied, double[] guesses, Estimate estimate) {
            super(occupancy, estimate);
            this.rows = rows;
            this.tied = tied;
            this.guesses = guesses;
        }

        /** Batches are shared with other nodes, but this one may be the last to hold them. */
        @Override
        public long bytes() {
            long bytes = 200 + 8L * guesses.length;
            for (Rows cell : rows) {
                bytes += 4L * cell.count;
            }
            return bytes;
        }

        /** The guess at the loss, and then any guesses at the laws. A memo without those starts cold. */
        @Override
        public double[] memo() {
            double[] memo = Arrays.copyOf(super.memo(), 1 + guesses.length);
            System.arraycopy(guesses, 0, memo, 1, guesses.length);
            return memo;
        }

        @Override
        public NodeBound recall(double[] memo) {
            return new Cells(occupancy, rows, tied, Arrays.copyOfRange(memo, 1, memo.length), new Estimate(0, memo[0]));
        }

        @Override
        public NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace) {
            if (count == 0) {
                return this;
            }
            Meter meter = workspace.meter;
            Occupancy next = occupancy.plus(child.head(), points.start(), decided, count);
            Rows[] more = plus(next, child.head(), decided, count, meter);
            Ties nextTies = ties.after(tied, child.head(), next.cells(), meter);
            double[] moved = Arrays.copyOf(guesses, newton == null ? 0 : more.length * WarmStart.stride(problem));
            Estimate bound = cutoff <= 0 ? Estimate.exactly(0) : upTo(blocks(more, nextTies), moved, cutoff, meter);
            return new Cells(next, more, nextTies, moved, bound);
        }

        private Rows[] plus(Occupancy next, Head head, long[] decided, int count, Meter meter) {
            int[][] batches = new int[next.cells().length][];
            Arrays.setAll(
                    batches,
                    slot -> new int
                            [next.rows()[slot] - (slot < rows.length ? occupancy.rows()[slot] : 0)]);
            int[] filled = new int[batches.length];
            for (int i = 0; i < count; i++) {
                int slot = next.slot(head.cell(NodeDomain.state(decided[i])));
                int point = NodeDomain.point(decided[i]);
                for (int at = points.start()[point]; at < points.start()[point + 1]; at++) {
                    batches[slot][filled[slot]++] = points.rows()[at];
                }
            }
            Rows[] more = Arrays.copyOf(rows, batches.length);
            for (int slot = 0; slot < more.length; slot++) {
                meter.spend(100 + 15L * filled[slot] + next.rows()[slot]);
                Rows earlier = slot < rows.length ? rows[slot] : null;
                if (earlier == null || filled[slot] > 0) {
                    int[] batch = CoupledCells.weighted(problem, batches[slot]);
                    more[slot] = new Rows(batch, batch.length + (earlier == null ? 0 : earlier.count), earlier);
                }
            }
            return more;
        }
    }

    /** One block for all cells if their laws are tied, and otherwise one for each. */
    private List<CoupledCells> blocks(Rows[] cells, Ties tied) {
        int[][] rows = new int[cells.length][];
        Arrays.setAll(rows, slot -> cells[slot].all());
        if (tied.tiedLaws() > 0) {
            return List.of(new CoupledCells(tied.tiedLaws(), rows, tied.uses(), problem.ridge()));
        }
        return IntStream.range(0, rows.length)
                .mapToObj(slot -> {
                    int laws = Math.min(1, tied.uses()[slot].length);
                    return new CoupledCells(laws, new int[][] {rows[slot]}, new int[][] {new int[laws]});
                })
                .toList();
    }

    private Estimate upTo(List<CoupledCells> blocks, double[] guesses, double cutoff, Meter meter) {
        if (newton == null) {
            return output.estimate(blocks, cutoff, meter);
        }
        double rowLoss = Math.min(cutoff, totalWeight) / problem.table().rows();
        Estimate[] parts = new Estimate[blocks.size()];
        Arrays.fill(parts, Estimate.exactly(0));
        // Each round is finer than the last, and is needed only while the cutoff lies within the estimate.
        for (int round = 0; round <= TOLERANCES.length; round++) {
            for (int k = 0; k < parts.length; k++) {
                Estimate all = sum(parts);
                if (all.lower() >= cutoff || (round > 0 && all.upper() < cutoff)) {
                    return all;
                }
                double tolerance = round < TOLERANCES.length ? TOLERANCES[round] * rowLoss : 0;
                if (round == 0 || !(parts[k].upper() * (1 - 1e-9) - parts[k].lower() <= tolerance)) {
                    CoupledCells block = blocks.get(k);
                    WarmStart start = new WarmStart(problem, block, guesses, k);
                    double enough = cutoff - all.lower() + parts[k].lower();
                    Estimate part =
                            tolerance > 0 ? newton.estimate(block, start, enough, tolerance, meter) : Estimate.UNKNOWN;
                    if (part.lower() == 0 && !(part.upper() <= rowLoss)) {
                        part = output.estimate(block, start, meter);
                    }
                    parts[k] = new Estimate(Math.max(parts[k].lower(), part.lower()), part.upper());
                }
            }
        }
        return sum(parts);
    }

    private static Estimate sum(Estimate[] parts) {
        double lower = 0;
        double upper = 0;
        for (Estimate part : parts) {
            lower += part.lower();
            upper += part.upper();
        }
        return new Estimate(Rounding.down(lower, parts.length), upper);
    }
}
