package dev.stepnet.method.schedule;

import dev.stepnet.method.Method;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.StateKeeper;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.method.tree.SearchCaches;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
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
        return ModelClass.FORM;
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
        DistinctPoints points = run.points();
        Search search = new Search(problem, start, run.tolerance(), run.settings());
        StateKeeper keeper = run.keeper();
        if (keeper != null) {
            MethodState saved = keeper.saved();
            if (saved != null) {
                search.resume(saved, problem.tolerance().forSearch(keeper.gap()));
            }
            keeper.follow(search::snapshot);
        }
        Termination termination = search.run(
                run.shape(),
                (roots, meter) -> new SearchCaches(problem).tree(points, roots, meter),
                new LocalSearch(problem, run.shape(), run.meter()));
        return new Outcome(search.bounds(), termination);
    }
}
