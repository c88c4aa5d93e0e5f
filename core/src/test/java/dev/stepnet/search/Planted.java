package dev.stepnet.search;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Groups;
import dev.stepnet.table.Table;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** A case's search tree, laid open with no heuristic beside it. */
record Planted(Case problem, Tree tree, Workspace workspace) {
    static Planted of(Case problem) {
        Meter meter = Meter.unlimited();
        Dataset data = problem.dataset();
        List<String> inputs = Case.names(problem.inputs());
        List<String> regressors = Case.names(problem.regressors());
        Table table = Table.withoutColumns(data, inputs, regressors).canonical(data, inputs, regressors, meter);
        boolean gated = problem.loss().kind() == Loss.Kind.ZERO_ONE && regressors.isEmpty();
        boolean hasBase = gated || problem.hasBase();
        Objective objective = new Objective(
                table, problem.loss(), problem.loss().needsLabels() ? List.of("0", "1") : List.of(), hasBase);
        Groups points = Groups.by(table.inputs(), table.rows(), meter);
        Shape shape = new Shape(Arrays.stream(problem.widths()).boxed().toList(), hasBase, gated, problem.minRows());
        return new Planted(
                problem,
                new Context(objective).tree(points.atPoints(table.inputs()), points, shape, meter),
                new Workspace());
    }

    /** The same search with the layers above the first left to its leaves, as they are above a wide one. */
    Planted leftOpen() {
        List<Head> open = List.of(Head.plain(tree.shape.width(0), true, true));
        return new Planted(
                problem, new Tree(tree.space, tree.shape, open, tree.scoring, tree.context, true), workspace);
    }

    Meter meter() {
        return workspace.meter;
    }

    static Cutoff never() {
        return new Cutoff(BigFraction.of(10).pow(40), BigFraction.ZERO, BigFraction.ZERO);
    }

    /** The loss of the best output for a leaf. */
    BigFraction solve(Node leaf) {
        Answer answer = leaf.position().head().isOpen
                ? searchAbove(leaf.position().cells(tree.space.points(), meter()))
                : tree.scoring.solve(leaf.position(), never(), Long.MAX_VALUE, workspace);
        BigFraction loss = answer.best().loss();
        // These two are summed in doubles.
        boolean rounded =
                problem.loss().kind() == Loss.Kind.LOGISTIC || problem.loss().kind() == Loss.Kind.HUBER;
        return rounded ? loss.multiply(BigFraction.from(1 + 1e-14)) : loss;
    }

    private Answer searchAbove(Cells cells) {
        Tree above = tree.context.tree(cells.features(), Groups.of(cells.rows()), tree.shape.above(), meter());
        return Explorer.search(above, never(), Long.MAX_VALUE, workspace);
    }

    /** The whole search's answer. */
    Answer search() {
        return Explorer.search(tree, never(), Long.MAX_VALUE, workspace);
    }
}
