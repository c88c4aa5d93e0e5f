package dev.stepnet.method.tree;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.LawLayout;
import dev.stepnet.objective.Moments;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.QuadraticLowerBound;
import dev.stepnet.objective.Ridge;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bounds for squared loss, from each cell's moments, in three steps of rising cost: every cell with a law of its own;
 * the laws tied as the layer and any common slopes tie them, with any ridge; and what the open points must add ({@link OpenRowBound}).
 */
final class SquaredBounds {
    /** Tied laws with more coefficients than this are too slow to factor at every node. */
    private static final int MAX_TIED = 300;

    private final Problem problem;
    private final DistinctPoints points;
    private final Moments moments;
    private final Ties.Cache known;

    SquaredBounds(Problem problem, DistinctPoints points, Moments moments, Ties.Cache known) {
        this.problem = problem;
        this.points = points;
        this.moments = moments;
        this.known = known;
    }

    NodeBound initial() {
        return new Sums(Occupancy.EMPTY, new double[0], Ties.NONE, Estimate.exactly(0));
    }

    /** The moments of the occupied cells. */
    private final class Sums extends CellBound {
        private final double[] sums;
        private final Ties ties;

        Sums(Occupancy occupancy, double[] sums, Ties ties, Estimate estimate) {
            super(occupancy, estimate);
            this.sums = sums;
            this.ties = ties;
        }

        @Override
        public long bytes() {
            return 200 + 8L * sums.length;
        }

        @Override
        public NodeBound recall(double[] memo) {
            return new Sums(occupancy, sums, ties, new Estimate(0, memo[0]));
        }

        @Override
        public NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace) {
            Head head = child.head();
            int stride = moments.stride();
            Occupancy next = occupancy.plus(head, points.start(), decided, count);
            double[] more = Arrays.copyOf(sums, next.cells().length * stride);
            for (int i = 0; i < count; i++) {
                moments.add(
                        NodeDomain.point(decided[i]),
                        more,
                        stride * next.slot(head.cell(NodeDomain.state(decided[i]))));
            }
            workspace.meter.spend((5L + stride) * (count + 10L * next.cells().length));
            Ties nextTies = known.after(ties, head, next.cells(), workspace.meter);
            Estimate bound = cutoff <= 0
                    ? Estimate.exactly(0)
                    : new Bounding(child, next, more, nextTies, workspace).upTo(cutoff);
            return new Sums(next, more, nextTies, bound);
        }
    }

    /** The work of bounding one node. */
    private final class Bounding {
        private final NodeDomain domain;
        private final Occupancy occupancy;
        private final double[] sums;
        private final int[][] uses;
        private final int tiedLaws;
        private final Workspace workspace;

        /** Each cell's own quadratic, where it has one of full rank. */
        private final @Nullable QuadraticLowerBound[] quadratics;

        private @Nullable RowPartition cells;
        private int ridgeRows;

        Bounding(NodeDomain domain, Occupancy occupancy, double[] sums, Ties ties, Workspace workspace) {
            this.domain = domain;
            this.occupancy = occupancy;
            this.sums = sums;
            this.uses = ties.uses();
            this.tiedLaws = ties.tiedLaws();
            this.workspace = workspace;
            quadratics = new QuadraticLowerBound[uses.length];
        }

        Estimate upTo(double cutoff) {
            Estimate free = free();
            if (free.lower() >= cutoff) {
                return free;
            }
            LawLayout layout = problem.layout(tiedLaws);
            if (tiedLaws == 0 || layout.columns() > MAX_TIED) {
                return withOpen(free, null, cutoff);
            }
            int columns = layout.columns();
            workspace.meter.spend(100 + (long) columns * columns * (columns / 2 + uses.length));
            double[] gram = Moments.tie(sums, layout, uses);
            Ridge ridge = problem.ridge();
            ridgeRows = ridge == null ? 0 : ridge.addTo(gram, layout);
            QuadraticLowerBound full = QuadraticLowerBound.of(gram, 0, columns, roundings());
            QuadraticLowerBound quadratic = full != null
                    ? full
                    : reduced(
                            gram,
                            new CoupledCells(
                                    tiedLaws,
                                    IntStream.range(0, uses.length)
                                            .mapToObj(this::rows)
                                            .toArray(int[][]::new),
                                    uses,
                                    ridge));
            if (quadratic != null && quadratic.lower() >= cutoff) {
                return new Estimate(quadratic.lower(), quadratic.upper());
            }
            boolean steep = full != null
                    && SquaredPrices.isSteep(
                            full, Cholesky.condition(gram, 0, Cholesky.inverse(full.factor(), columns), columns));
            Estimate open = full != null && steep
                    ? withOpen(new Estimate(full.lower(), full.upper()), full, cutoff)
                    : withOpen(free, null, cutoff);
            return quadratic == null
                    ? new Estimate(open.lower(), Double.POSITIVE_INFINITY)
                    : new Estimate(Math.max(quadratic.lower(), open.lower()), quadratic.upper());
        }

        private Estimate free() {
            int stride = moments.stride();
            double lower = 0;
            double upper = 0;
            for (int slot = 0; slot < uses.length; slot++) {
                int rows = occupancy.rows()[slot];
                QuadraticLowerBound quadratic;
                if (uses[slot].length == 0) {
                    quadratic = QuadraticLowerBound.of(sums, (slot + 1) * stride - 1, 0, rows);
                } else if (rows < moments.lawSize()) {
                    continue; // So few rows can as a rule be fitted exactly, and leaving rows out keeps a bound true.
                } else {
                    quadratics[slot] = QuadraticLowerBound.of(sums, slot * stride, moments.lawSize(), rows);
                    quadratic = quadratics[slot] != null
                            ? quadratics[slot]
                            : reduced(
                                    Arrays.copyOfRange(sums, slot * stride, (slot + 1) * stride),
                                    new CoupledCells(1, new int[][] {rows(slot)}, new int[][] {{0}}));
                }
                lower += quadratic == null ? 0 : quadratic.lower();
                upper += quadratic == null ? Double.POSITIVE_INFINITY : quadratic.upper();
            }
            return new Estimate(Rounding.down(lower, uses.length), upper);
        }

        /** Adds the open points to the bound of the tied quadratic, or of the cells' own if there is none. */
        private Estimate withOpen(Estimate decided, @Nullable QuadraticLowerBound tied, double cutoff) {
            double[] ofPoints = moments.ofPoints();
            if (ofPoints == null || !OpenRowBound.appliesTo(domain)) {
                return decided;
            }
            double added = OpenRowBound.added(domain, cutoff - decided.lower(), step -> priced(ofPoints, tied, step));
            return added == 0 ? decided : new Estimate(Rounding.down(decided.lower() + added, 1), decided.upper());
        }

        private OpenRowBound priced(double[] ofPoints, @Nullable QuadraticLowerBound tied, int step) {
            SquaredPrices open = new SquaredPrices(moments, ofPoints, domain, step, workspace);
            for (int slot = 0; slot < uses.length; slot++) {
                QuadraticLowerBound own = quadratics[slot];
                if (own == null) {
                    continue;
                }
                double[] law = tied == null ? own.coefficients() : law(tied, slot);
                if (open.price(occupancy.cells()[slot], sums, slot * moments.stride(), own, law) && tied == null) {
                    open.restOn(own);
                }
            }
            if (tied != null) {
                open.restOn(tied);
            }
            return open;
        }

        private double[] law(QuadraticLowerBound tied, int slot) {
            double[] law = new double[moments.lawSize()];
            LawLayout layout = problem.layout(tiedLaws);
            for (int column : layout.columnsOf(uses[slot])) {
                law[layout.entry(column)] += tied.coefficients()[column];
            }
            return law;
        }

        private int roundings() {
            int sum = uses.length + ridgeRows;
            for (int rows : occupancy.rows()) {
                sum += rows;
            }
            return sum;
        }

        private int[] rows(int slot) {
            if (cells == null) {
                cells = domain.cells(points, workspace.meter);
            }
            return CoupledCells.weighted(
                    problem,
                    cells.rows()[
                            cells.patterns()
                                    .indexOf(domain.head().pattern(occupancy.cells()[slot]))]);
        }

        /** The quadratic on exactly independent columns, for a design that doubles find singular. */
        private @Nullable QuadraticLowerBound reduced(double[] gram, CoupledCells block) {
            int[] kept = block.independentColumns(problem, workspace.meter);
            return QuadraticLowerBound.of(
                    Moments.select(gram, problem.layout(block.laws()).columns(), kept), 0, kept.length, roundings());
        }
    }
}
