package dev.stepnet.method.schedule;

import dev.stepnet.method.Method;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.StateKeeper;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.PointBound;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import java.util.Set;
import org.jspecify.annotations.Nullable;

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
        return Set.of(VERSION_1, VERSION_2, Division.BOXES.format, Division.COVER.format);
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        Problem problem = run.problem();
        Bounds bounds =
                start.merge(new Bounds(start.incumbent(), PointBound.of(problem, run.points(), run.meter()), 0));
        StateKeeper keeper = run.keeper();
        MethodState saved = keeper == null ? null : keeper.saved();
        NeuronPlan plan = saved == null ? NeuronPlan.choose(run) : NeuronPlan.resume(run, saved.format());
        RunSettings settings = run.settings();
        if (plan != null) {
            Search search = prepare(run, settings, bounds, saved);
            Termination termination = search.run(run, plan);
            bounds = search.bounds();
            if (termination != Termination.TOO_LARGE || !plan.yieldsToCones()) {
                return new Outcome(bounds, termination);
            }
            // Cones are exact throughout, so they can finish what the faster divisions cannot.
            saved = null;
            if (search.hasUsedCluster()) {
                // A cluster serves one search. A late reply to this one would pass for a reply about cones, and lose
                // them.
                settings = settings.withoutCluster();
                settings.notices().accept("This table needs a slower search, which runs on the driver alone.");
            }
        }
        Search search = prepare(run, settings, bounds, saved);
        Termination termination = search.run(run);
        return new Outcome(search.bounds(), termination);
    }

    private static Search prepare(RunContext run, RunSettings settings, Bounds start, @Nullable MethodState saved) {
        Search search = new Search(run.problem(), start, run.tolerance(), settings);
        StateKeeper keeper = run.keeper();
        if (keeper != null) {
            search.resume(saved, run.problem().tolerance().forSearch(keeper.gap()));
            keeper.follow(search::snapshot);
        }
        return search;
    }
}
