package dev.stepnet.train;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Meter;
import java.util.Set;

/** The best single law, for a class without hidden layers. */
final class WithoutNeurons implements Method {
    @Override
    public String name() {
        return "A fit without neurons";
    }

    @Override
    public Set<Option<?>> options() {
        return ModelClass.TIED_FORM;
    }

    /** The best sign of a sloping law takes a search, as which {@link Training} restates it. */
    @Override
    public boolean suits(RunContext run) {
        Problem problem = run.problem();
        return !run.hasLayers() && (!problem.loss().countsErrors() || problem.isGated() || !problem.hasBase());
    }

    /** The start is the best constant where that needs no solve. */
    @Override
    public Outcome solve(RunContext run, Bounds from) {
        Problem problem = run.problem();
        Meter meter = run.meter();
        Evaluation first = from.incumbent();
        if (problem.loss().countsErrors() || !problem.hasBase()) {
            return new Outcome(new Bounds(first, first.loss(), 0), Termination.EXHAUSTED);
        }
        OutputFit fit = new ConvexOutput(problem).fit(first.regions(), meter);
        Evaluation best = Evaluation.of(problem, fit.network(), first.regions(), meter);
        return new Outcome(new Bounds(best, fit.lower(), 0), Termination.EXHAUSTED);
    }
}
