package dev.stepnet.method.tree;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Meter;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A case's search tree, laid open with no heuristic beside it. */
public record BareSearch(Case problem, Tree tree, Workspace workspace) {
    public static BareSearch of(Case problem) {
        Meter meter = Meter.unlimited();
        ModelClass asked = problem.modelClass();
        boolean gated = problem.loss().kind() == Loss.Kind.ZERO_ONE
                && asked.regressors().isEmpty();
        Problem objective = Problem.of(problem.dataset(), gated ? asked.with(ModelClass.NO_BASE, false) : asked, meter);
        DistinctPoints points =
                DistinctPoints.by(objective.table().inputs(), objective.table().rows(), meter);
        return new BareSearch(problem, new SearchCaches(objective).tree(points, Roots.NONE, meter), new Workspace());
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
        return new Cutoff(BigFraction.of(10).pow(40), Tolerance.NONE);
    }

    /** The loss of the best output for a leaf. */
    BigFraction solve(Node leaf) {
        SubtreeResult answer = leaf.domain().head().isOpen
                ? searchAbove(leaf.domain().cells(tree.space.points(), meter()))
                : tree.relaxation.solve(leaf.domain(), never(), Long.MAX_VALUE, workspace);
        BigFraction loss = answer.best().loss();
        // These two are summed in doubles.
        boolean rounded = problem.loss().kind() == Loss.Kind.LOGISTIC
                || problem.loss().kind() == Loss.Kind.POISSON
                || problem.loss().kind() == Loss.Kind.HUBER;
        return rounded ? loss.multiply(BigFraction.from(1 + 1e-14)) : loss;
    }

    private SubtreeResult searchAbove(RowPartition cells) {
        Tree above = tree.caches.tree(
                cells.features(), DistinctPoints.of(cells.rows()), tree.shape.above(), Roots.NONE, meter());
        return DepthFirstWorker.search(above, never(), Long.MAX_VALUE, workspace);
    }

    /** The whole search's answer. */
    public SubtreeResult search() {
        return DepthFirstWorker.search(tree, never(), Long.MAX_VALUE, workspace);
    }
}
