package dev.stepnet.train;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.method.Method;
import dev.stepnet.method.Method.Outcome;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.columns.Penalised;
import dev.stepnet.method.schedule.TreeSearch;
import dev.stepnet.method.segment.OneInput;
import dev.stepnet.method.tree.NeuronSearch;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.BaseRemoval;
import dev.stepnet.postsolve.Postsolve;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** One fit from start to end: prepare the table, run the methods that apply, and polish and check the network. */
public final class Training {
    /** In the order in which they are tried. */
    static final List<Method> METHODS =
            List.of(new WithoutNeurons(), new Penalised(), new OneInput(), new Staircase(), new TreeSearch());

    /** A fit's result, with the problem that it is scored by. */
    public record Result(Problem problem, Bounds bounds, Termination termination) {}

    private final RunSettings settings;
    private final @Nullable CheckpointKeeper keeper;

    private Training(RunSettings settings, @Nullable CheckpointKeeper keeper) {
        this.keeper = keeper;
        this.settings = keeper == null
                ? settings
                : settings.withListener(bounds -> settings.listener().accept(keeper.note(bounds)));
    }

    /** Fits a class that was resolved for these data. */
    public static Result run(
            Dataset data, ModelClass modelClass, RunSettings settings, @Nullable CheckpointKeeper keeper) {
        // However soon a run is stopped, it owes its caller the checkpoint's network, and that needs the table.
        Meter meter = keeper == null ? new Meter(settings.deadline()::isReached) : Meter.unlimited();
        Problem bare = Problem.withoutColumns(data, modelClass);
        Problem problem;
        try {
            problem = bare.withColumns(data, meter);
        } catch (Stopped e) {
            return checked(
                    bare, new Training(settings, null).polish(bare, new Outcome(constant(bare), Termination.DEADLINE)));
        }
        return checked(problem, new Training(settings, keeper).reduce(problem));
    }

    /** The last line of defence: whatever made the network, it must be one that was asked for. */
    static Result checked(Problem problem, Outcome outcome) {
        if (!problem.contains(outcome.bounds().incumbent())) {
            throw new IllegalStateException("the network that was found is not of the class " + problem.modelClass());
        }
        return new Result(problem, outcome.bounds(), outcome.termination());
    }

    /** Solves a problem, or a simpler one with the same optimum. */
    private Outcome reduce(Problem problem) {
        ModelClass asked = problem.modelClass();
        if (!problem.loss().countsErrors() || !asked.usesOnly(ModelClass.FORM)) {
            return solve(problem);
        }
        IntegerTable table = problem.table();
        if (asked.widths().isEmpty() && !problem.isGated() && asked.hasBase()) {
            // The sign of one law is one neuron on the regressors.
            Outcome neuron = solve(new Problem(
                    new IntegerTable(table.names(), table.regressors(), List.of(), table.target(), table.weights()),
                    NeuronSearch.classifiers(asked.regressors()),
                    problem.labels()));
            return restate(
                    neuron, problem, neuron.bounds().incumbent().network().neuronAsBase());
        }
        if (!asked.widths().isEmpty() && problem.isGated() && !asked.hasBase()) {
            Outcome free = solve(new Problem(table, asked.with(ModelClass.NO_BASE, false), problem.labels()));
            return restate(
                    free,
                    problem,
                    BaseRemoval.of(free.bounds().incumbent(), asked.widths().size()));
        }
        return solve(problem);
    }

    private static Outcome restate(Outcome outcome, Problem problem, NetworkWeights network) {
        return new Outcome(
                outcome.bounds().with(Evaluation.of(problem, network, Meter.unlimited())), outcome.termination());
    }

    private static Bounds constant(Problem problem) {
        return new Bounds(Evaluation.ofConstant(problem), BigFraction.ZERO, 0);
    }

    /** Runs the methods from the constant network, under the checkpoint if there is one, and polishes their result. */
    private Outcome solve(Problem problem) {
        RunContext run = new RunContext(problem, settings, keeper);
        Bounds start = constant(problem);
        return polish(
                problem,
                keeper == null ? tryMethods(run, start) : keeper.run(problem, start, from -> tryMethods(run, from)));
    }

    private Outcome tryMethods(RunContext run, Bounds start) {
        settings.listener().accept(start);
        MethodState saved = keeper == null ? null : keeper.saved();
        Outcome last = null;
        Bounds bounds = start;
        try {
            for (Method method : METHODS) {
                if ((saved == null || method.stateFormats().contains(saved.format())) && method.applies(run)) {
                    explain(method);
                    last = method.solve(run, bounds);
                    bounds = last.bounds();
                    if (last.termination() != Termination.TOO_LARGE) {
                        break;
                    }
                }
            }
        } catch (Stopped e) {
            return new Outcome(bounds, Termination.DEADLINE);
        }
        if (last == null) {
            throw new BadInputException("no method takes these options together: "
                    + String.join(", ", run.problem().modelClass().named().keySet()));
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

    private Outcome polish(Problem problem, Outcome outcome) {
        Bounds bounds = outcome.bounds();
        return new Outcome(
                bounds.with(Postsolve.of(problem, bounds.incumbent(), settings.deadline())), outcome.termination());
    }
}
