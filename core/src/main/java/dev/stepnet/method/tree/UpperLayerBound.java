package dev.stepnet.method.tree;

import dev.stepnet.exact.Fractions;
import dev.stepnet.objective.Estimate;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import java.util.Arrays;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The bound of a node whose upper layers are left open, under a convex loss. One bound with a free law for each cell
 * serves all upper layers at once. Where that looks too weak, they are searched on the decided rows, with their cells as
 * the points: every network of the node is one of those on these rows.
 */
final class UpperLayerBound implements NodeBound {
    /** The work that one such search gets. It leaves a true bound if it runs out. */
    private static final long WORK = 2_000_000;

    /** That search need not tell apart upper layers that are this close. */
    private static final Tolerance ROUGH = new Tolerance(BigFraction.of(1, 1024), BigFraction.ZERO);

    /** A search is due each time that the open points have fallen to this share. */
    private static final double SHRINK = 0.25;

    /** Open points lie near the walls, and may cost this many times what decided ones do. */
    private static final double DEARER = 3;

    /** Ends a memo that has this class's two numbers before it. No other memo ends below 0. */
    private static final double MARK = -1;

    private final Tree tree;
    private final NodeBound free;
    private final double lower;

    /** What the upper layers added to the free cells' loss at the last search, for each decided point. */
    private final double excess;

    /** A search is due once so few points are open. */
    private final double due;

    UpperLayerBound(Tree tree, NodeBound free) {
        this(tree, free, 0, 0, SHRINK * tree.space.points().count());
    }

    private UpperLayerBound(Tree tree, NodeBound free, double lower, double excess, double due) {
        this.tree = tree;
        this.free = free;
        this.lower = lower;
        this.excess = excess;
        this.due = due;
    }

    @Override
    public Estimate estimate() {
        Estimate cells = free.estimate();
        return lower > cells.lower() ? new Estimate(lower, cells.upper()) : cells;
    }

    @Override
    public NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace) {
        NodeBound next = free.refine(child, decided, count, cutoff, workspace);
        int points = tree.space.points().count();
        int open = child.open().length;
        double loss = next.estimate().upper();
        // Searches are the costly part, so none is made where free cells are likely to prune soon.
        boolean stalls = open <= due && loss * (points + DEARER * open) < cutoff * points;
        boolean hopeful = excess > 0 && loss + excess * (points - open) >= cutoff;
        if (count == 0 || open == 0 || next.estimate().lower() >= cutoff || !(stalls || hopeful)) {
            return new UpperLayerBound(tree, next, 0, excess, due);
        }
        double bound = search(child, cutoff, workspace);
        return new UpperLayerBound(tree, next, bound, Math.max(0, bound - loss) / (points - open), SHRINK * open);
    }

    private double search(NodeDomain domain, double cutoff, Workspace workspace) {
        RowPartition cells = domain.cells(tree.space.points(), workspace.meter);
        Shape above = tree.shape.above();
        // Open rows may yet fill a small region, so regions of any size count.
        Shape relaxed = new Shape(above.widths(), above.hasBase(), above.isGated(), 1, above.terms());
        BigFraction unit = tree.relaxation.unit();
        SubtreeResult result = DepthFirstWorker.search(
                tree.caches.tree(
                        cells.features(), DistinctPoints.of(cells.rows()), relaxed, Roots.NONE, workspace.meter),
                new Cutoff(
                        BigFraction.from(Math.min(Double.MAX_VALUE, 1.001 * cutoff))
                                .multiply(unit),
                        ROUGH),
                workspace.meter.used() + WORK,
                workspace);
        return Fractions.roundDown(Objects.requireNonNull(result.lower()).divide(unit));
    }

    @Override
    public double[] memo() {
        double[] cells = free.memo();
        double[] memo = Arrays.copyOf(cells, cells.length + 3);
        memo[cells.length] = excess;
        memo[cells.length + 1] = due;
        memo[cells.length + 2] = MARK;
        return memo;
    }

    /** A task that was saved without the mark goes on as it began, under free cells alone. */
    @Override
    public NodeBound recall(double[] memo) {
        int own = memo.length - 3;
        return own > 0 && memo[own + 2] == MARK
                ? new UpperLayerBound(tree, free.recall(Arrays.copyOf(memo, own)), 0, memo[own], memo[own + 1])
                : free.recall(memo);
    }

    @Override
    public long bytes() {
        return 48 + free.bytes();
    }
}
