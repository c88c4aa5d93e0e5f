package dev.stepnet.train;

import dev.stepnet.data.Dataset;
import dev.stepnet.method.Method.Outcome;
import dev.stepnet.method.RunSettings;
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
    /** A fit's result, with the problem that it is scored by. */
    public record Result(Problem problem, Bounds bounds, Termination termination) {}

    private final RunSettings settings;
    private final @Nullable CheckpointKeeper keeper;
    private final @Nullable NetworkWeights known;
    private final boolean polishes;

    private Training(
            RunSettings settings, @Nullable CheckpointKeeper keeper, @Nullable NetworkWeights known, boolean polishes) {
        this.polishes = polishes;
        this.settings = settings;
        this.keeper = keeper;
        this.known = known;
    }

    /** Fits a class that was resolved for these data. */
    public static Result run(
            Dataset data, ModelClass modelClass, RunSettings settings, @Nullable CheckpointKeeper keeper) {
        return new Training(settings, keeper, null, true).fit(data, modelClass);
    }

    /** Fits a class, starting from a polished network of it if one is known. The result is no worse. */
    public static Result runFrom(
            @Nullable NetworkWeights known, Dataset data, ModelClass modelClass, RunSettings settings) {
        return new Training(settings, null, known, true).fit(data, modelClass);
    }

    /** Solves a problem for a caller that shows no network, and so leaves it as the method gave it. */
    public static Result unpolished(Problem problem, RunSettings settings) {
        return checked(problem, new Training(settings, null, null, false).reduce(problem));
    }

    private Result fit(Dataset data, ModelClass modelClass) {
        // However soon a run is stopped, it owes its caller a network that is known already, and that needs the table.
        Meter meter = keeper != null || known != null
                ? Meter.unlimited()
                : new Meter(() -> settings.deadline().isPassedBy(Baseline.GRACE));
        Problem bare = Problem.withoutColumns(data, modelClass);
        Problem problem;
        try {
            problem = bare.withColumns(data, meter);
        } catch (Stopped e) {
            Evaluation constant = Baseline.best(bare, Evaluation.ofConstant(bare), settings.deadline());
            return checked(
                    bare, polish(bare, new Outcome(new Bounds(constant, BigFraction.ZERO, 0), Termination.DEADLINE)));
        }
        return checked(problem, reduce(problem));
    }

    /** The last line of defence: whatever made the network, it must be one that was asked for. */
    public static Result checked(Problem problem, Outcome outcome) {
        if (!problem.contains(outcome.bounds().incumbent())) {
            throw new IllegalStateException("the network that was found is not of the class " + problem.modelClass());
        }
        return new Result(problem, outcome.bounds(), outcome.termination());
    }

    /** Solves a problem, or a simpler one with the same optimum. */
    private Outcome reduce(Problem problem) {
        ModelClass asked = problem.modelClass();
        if (!problem.loss().countsErrors() || !asked.usesOnly(ModelClass.TIED_FORM)) {
            return solve(problem);
        }
        IntegerTable table = problem.table();
        if (asked.widths().isEmpty() && !problem.isGated() && asked.hasBase()) {
            // The sign of one law is one neuron on the regressors.
            Outcome neuron = solve(new Problem(
                    new IntegerTable(table.names(), table.regressors(), List.of(), table.target(), table.weights()),
                    NeuronSearch.classifiers(asked.lawColumns()),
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

    /** Runs the methods, under the checkpoint if there is one, and polishes their result. */
    private Outcome solve(Problem problem) {
        Bounds constant = new Bounds(Evaluation.ofConstant(problem), BigFraction.ZERO, 0);
        Bounds warm = known == null ? null : constant.with(Evaluation.of(problem, known, Meter.unlimited()));
        Bounds start = warm == null ? constant : warm.merge(constant);
        MethodRun run = new MethodRun(problem, settings, keeper);
        Outcome found = polish(problem, keeper == null ? run.from(start) : keeper.run(problem, start, run::from));
        // Shortening the numbers can cost more than a new neuron gained.
        return warm == null ? found : new Outcome(warm.merge(found.bounds()), found.termination());
    }

    private Outcome polish(Problem problem, Outcome outcome) {
        if (!polishes) {
            return outcome;
        }
        Bounds bounds = outcome.bounds();
        return new Outcome(
                bounds.with(Postsolve.of(problem, bounds.incumbent(), settings.deadline())), outcome.termination());
    }
}
