package dev.stepnet.method.tree;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A case's search tree, laid open with no heuristic beside it. */
public record BareSearch(Case problem, Tree tree, Workspace workspace) {
    public static BareSearch of(Case problem) {
        Meter meter = Meter.unlimited();
        Dataset data = problem.dataset();
        List<String> inputs = Case.names(problem.inputs());
        List<String> regressors = Case.names(problem.regressors());
        IntegerTable table =
                IntegerTable.withoutColumns(data, inputs, regressors).canonical(data, inputs, regressors, meter);
        boolean gated = problem.loss().kind() == Loss.Kind.ZERO_ONE && regressors.isEmpty();
        boolean hasBase = gated || problem.hasBase();
        Problem objective = new Problem(
                table, problem.loss(), problem.loss().needsLabels() ? List.of("0", "1") : List.of(), hasBase);
        DistinctPoints points = DistinctPoints.by(table.inputs(), table.rows(), meter);
        Shape shape = new Shape(Arrays.stream(problem.widths()).boxed().toList(), hasBase, gated, problem.minRows());
        return new BareSearch(
                problem,
                new SearchCaches(objective).tree(points.atPoints(table.inputs()), points, shape, meter),
                new Workspace());
    }

    /** The same search with the layers above the first left to its leaves, as they are above a wide one. */
    BareSearch leftOpen() {
        List<Head> open = List.of(Head.plain(tree.shape.width(0), true, true));
        return new BareSearch(
                problem, new Tree(tree.space, tree.shape, open, tree.relaxation, tree.caches, true), workspace);
    }

    public Meter meter() {
        return workspace.meter;
    }

    static Cutoff never() {
        return new Cutoff(BigFraction.of(10).pow(40), BigFraction.ZERO, BigFraction.ZERO);
    }

    /** The loss of the best output for a leaf. */
    BigFraction solve(Node leaf) {
        SubtreeResult answer = leaf.domain().head().isOpen
                ? searchAbove(leaf.domain().cells(tree.space.points(), meter()))
                : tree.relaxation.solve(leaf.domain(), never(), Long.MAX_VALUE, workspace);
        BigFraction loss = answer.best().loss();
        // These two are summed in doubles.
        boolean rounded =
                problem.loss().kind() == Loss.Kind.LOGISTIC || problem.loss().kind() == Loss.Kind.HUBER;
        return rounded ? loss.multiply(BigFraction.from(1 + 1e-14)) : loss;
    }

    private SubtreeResult searchAbove(RowPartition cells) {
        Tree above = tree.caches.tree(cells.features(), DistinctPoints.of(cells.rows()), tree.shape.above(), meter());
        return DepthFirstWorker.search(above, never(), Long.MAX_VALUE, workspace);
    }

    /** The whole search's answer. */
    public SubtreeResult search() {
        return DepthFirstWorker.search(tree, never(), Long.MAX_VALUE, workspace);
    }
}
