package dev.stepnet.search;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.output.Objective;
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

    Meter meter() {
        return workspace.meter;
    }

    static Cutoff never() {
        return new Cutoff(BigFraction.of(10).pow(40), BigFraction.ZERO, BigFraction.ZERO);
    }

    /** The loss of the best output for a leaf. */
    BigFraction solve(Node leaf) {
        BigFraction loss = tree.scoring
                .solve(leaf.position(), never(), Long.MAX_VALUE, workspace)
                .best()
                .loss();
        // These two are summed in doubles.
        boolean rounded =
                problem.loss().kind() == Loss.Kind.LOGISTIC || problem.loss().kind() == Loss.Kind.HUBER;
        return rounded ? loss.multiply(BigFraction.from(1 + 1e-14)) : loss;
    }

    /** The whole search's answer. */
    Answer search() {
        return Explorer.search(tree, never(), Long.MAX_VALUE, workspace);
    }
}
