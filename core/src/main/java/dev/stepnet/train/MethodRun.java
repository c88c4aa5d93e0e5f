package dev.stepnet.train;

import dev.stepnet.data.BadInputException;
import dev.stepnet.method.Method;
import dev.stepnet.method.Method.Outcome;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.columns.Penalised;
import dev.stepnet.method.knot.FreeKnots;
import dev.stepnet.method.schedule.TreeSearch;
import dev.stepnet.method.segment.AnyBreaks;
import dev.stepnet.method.segment.FreePieces;
import dev.stepnet.method.segment.OneInput;
import dev.stepnet.method.stepwise.StepwiseMethod;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Stopped;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the methods that apply to one problem, and sees to it that a stop of any kind leaves a fair network. */
final class MethodRun {
    /** In the order in which they are tried. */
    static final List<Method> METHODS = List.of(
            new WithoutNeurons(),
            new Penalised(),
            new FreeKnots(),
            new AnyBreaks(),
            new OneInput(),
            new FreePieces(),
            new StepwiseMethod(),
            new Staircase(),
            new TreeSearch());

    private final Problem problem;
    private final RunSettings settings;
    private final @Nullable CheckpointKeeper keeper;

    /** The best of all that was reported. */
    private @Nullable Bounds seen;

    MethodRun(Problem problem, RunSettings settings, @Nullable CheckpointKeeper keeper) {
        this.problem = problem;
        this.settings = settings;
        this.keeper = keeper;
    }

    Outcome from(Bounds start) {
        report(start);
        Bounds baseline = Baseline.comesFirst(problem) ? baseline(start) : null;
        if (baseline != null) {
            report(baseline);
        }
        Outcome outcome;
        try {
            outcome = tryMethods(start);
        } catch (OutOfMemoryError e) {
            outcome = new Outcome(Objects.requireNonNull(seen), Termination.OUT_OF_MEMORY);
        }
        if (baseline == null && outcome.termination() != Termination.EXHAUSTED) {
            baseline = baseline(start);
        }
        return baseline == null ? outcome : new Outcome(baseline.merge(outcome.bounds()), outcome.termination());
    }

    private Bounds baseline(Bounds start) {
        return start.with(Baseline.best(problem, start.incumbent(), settings.deadline()));
    }

    private void report(Bounds now) {
        seen = seen == null ? now : seen.merge(now);
        settings.listener().accept(keeper == null ? seen : keeper.note(seen));
    }

    private Outcome tryMethods(Bounds start) {
        RunContext run = new RunContext(problem, settings.withListener(this::report), keeper);
        MethodState saved = keeper == null ? null : keeper.saved();
        Outcome last = null;
        Bounds bounds = start;
        try {
            for (Method method : METHODS) {
                if ((saved == null || method.stateFormats().contains(saved.format())) && method.applies(run)) {
                    if (!method.onlyPrepares(run)) {
                        explain(method);
                    }
                    last = method.solve(run, bounds);
                    bounds = last.bounds();
                    if (last.termination() != Termination.TOO_LARGE || method.isLast(run)) {
                        break;
                    }
                }
            }
        } catch (Stopped e) {
            return new Outcome(bounds, Termination.DEADLINE);
        }
        if (last == null) {
            throw new BadInputException("no method takes these options together: "
                    + String.join(", ", problem.modelClass().named().keySet()));
        }
        return last;
    }

    /** Says what a method without tasks cannot use. */
    private void explain(Method method) {
        if (method.stateFormats().isEmpty() && keeper != null) {
            settings.notices()
                    .accept(method.name() + " has no tasks to save: the checkpoint keeps its best network and bound.");
        }
        if (method.stateFormats().isEmpty() && settings.cluster() != null) {
            settings.notices().accept(method.name() + " has no tasks to share, and runs on the driver alone.");
        }
    }
}
