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

/** The method for a break cost: a {@link PricedSegmentation}. */
public final class AnyBreaks implements Method {
    @Override
    public String name() {
        return "The one-input program";
    }

    @Override
    public Set<Option<?>> options() {
        return Set.of(
                ModelClass.INPUTS,
                ModelClass.LAYERS,
                ModelClass.REGRESSORS,
                ModelClass.LOSS,
                ModelClass.MIN_ROWS,
                ModelClass.BREAK_COST);
    }

    @Override
    public boolean suits(RunContext run) {
        Problem problem = run.problem();
        return problem.modelClass().uses(ModelClass.BREAK_COST)
                && !problem.loss().takesLargest()
                && (!problem.loss().countsErrors() || problem.lawSize() == 1);
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        RunSettings settings = run.settings();
        Problem problem = run.problem();
        Series series = new Series(
                problem,
                run.points(),
                problem.modelClass().minRows(),
                run.points().count());
        PathFitter fitter = new PathFitter(series, start.toIncumbent(run.tolerance()), settings.listener());
        Termination termination = new PricedSegmentation(series, fitter, settings.deadline()).run(settings.threads());
        return new Outcome(fitter.bounds(), termination);
    }
}
