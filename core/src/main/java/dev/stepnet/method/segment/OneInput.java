package dev.stepnet.method.segment;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import java.util.Set;

/** The method for one hidden layer on one input: a {@link Segmentation}. */
public final class OneInput implements Method {
    @Override
    public String name() {
        return "The one-input program";
    }

    @Override
    public Set<Option<?>> options() {
        return ModelClass.FORM;
    }

    /** Sloping pieces under zero-one loss are left out, as each would be a search of its own. */
    @Override
    public boolean suits(RunContext run) {
        Problem problem = run.problem();
        return problem.table().inputs().size() == 1
                && problem.modelClass().widths().size() == 1
                && problem.hasBase()
                && (!problem.loss().countsErrors() || problem.lawSize() == 1);
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        RunSettings settings = run.settings();
        Segmentation program = new Segmentation(
                run.problem(),
                run.shape(),
                run.points(),
                start.toIncumbent(run.tolerance()),
                settings.deadline(),
                settings.listener());
        Termination termination = program.run(settings.threads());
        return new Outcome(program.bounds(), termination);
    }
}
