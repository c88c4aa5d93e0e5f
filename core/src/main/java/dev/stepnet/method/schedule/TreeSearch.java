package dev.stepnet.method.schedule;

import dev.stepnet.method.Method;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.StateKeeper;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.PointBound;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import java.util.Set;

/** The general method: branch and bound over the first layer's neurons, with a local search beside it. */
public final class TreeSearch implements Method {
    /** The state in a checkpoint of version 1. */
    public static final String VERSION_1 = "tree-1";

    static final String VERSION_2 = "tree-2";

    @Override
    public String name() {
        return "The tree search";
    }

    @Override
    public Set<Option<?>> options() {
        return ModelClass.TIED_FORM;
    }

    @Override
    public boolean suits(RunContext run) {
        return run.hasLayers();
    }

    @Override
    public Set<String> stateFormats() {
        return Set.of(VERSION_1, VERSION_2);
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        Problem problem = run.problem();

        Bounds root = start.merge(new Bounds(start.incumbent(), PointBound.of(problem, run.points(), run.meter()), 0));
        Search search = new Search(problem, root, run.tolerance(), run.settings());
        StateKeeper keeper = run.keeper();
        if (keeper != null) {
            MethodState saved = keeper.saved();
            if (saved != null) {
                search.resume(saved, problem.tolerance().forSearch(keeper.gap()));
            }
            keeper.follow(search::snapshot);
        }
        Termination termination = search.run(run);
        return new Outcome(search.bounds(), termination);
    }
}
