package dev.stepnet.train;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.method.schedule.Search;
import dev.stepnet.method.segment.Segmentation;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.BaseRemoval;
import dev.stepnet.postsolve.Postsolve;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/** One fit from start to end: prepare the table, choose the method, run it, and polish its network. */
public final class Training {
    /** A fit's result, with the objective that it is scored by. */
    public record Result(Problem problem, Bounds bounds, Termination termination) {}

    private final Request request;
    private final Deadline deadline;
    private final Consumer<Bounds> listener;
    private final RunContext services;
    private final Meter meter;
    private final boolean zeroOne;

    private Training(Request request, Deadline deadline, Consumer<Bounds> listener, RunContext services) {
        this.request = request;
        this.deadline = deadline;
        this.services = services;
        CheckpointKeeper journal = services.journal();
        this.listener = journal == null ? listener : bounds -> listener.accept(journal.note(bounds));
        meter = new Meter(deadline::isReached);
        zeroOne = request.loss().kind() == Loss.Kind.ZERO_ONE;
    }

    public static Result run(Dataset data, Request request, Deadline deadline, Consumer<Bounds> listener) {
        return run(data, request, deadline, listener, RunContext.NONE);
    }

    public static Result run(
            Dataset data, Request request, Deadline deadline, Consumer<Bounds> listener, RunContext services) {
        Training training = new Training(request, deadline, listener, services);
        // However soon a run is stopped, it owes its caller the checkpoint's network, and that needs the table.
        Meter meter = services.journal() == null ? training.meter : Meter.unlimited();
        IntegerTable bare = IntegerTable.withoutColumns(data, request.inputs(), request.regressors());
        IntegerTable table;
        try {
            table = bare.canonical(data, request.inputs(), request.regressors(), meter);
        } catch (Stopped e) {
            Problem problem = training.problem(bare, request.hasBase());
            return training.polish(new Result(problem, constant(problem), Termination.DEADLINE));
        }
        return training.fit(table);
    }

    private Problem problem(IntegerTable table, boolean hasBase) {
        return new Problem(table, request.loss(), request.labels(), hasBase);
    }

    private Result fit(IntegerTable table) {
        Problem problem = problem(table, request.hasBase());
        boolean gated = zeroOne && table.regressors().isEmpty();
        if (request.widths().isEmpty() && zeroOne && !gated && request.hasBase()) {
            // The sign of one law is one neuron on the regressors.
            IntegerTable asInputs =
                    new IntegerTable(table.names(), table.regressors(), List.of(), table.target(), table.weights());
            Result neuron = search(problem(asInputs, true), new Shape(List.of(1), true, true, 1));
            return restate(
                    neuron, problem, neuron.bounds().incumbent().network().neuronAsBase());
        }
        if (request.widths().isEmpty()) {
            return solve(problem, List.of(), 1, start -> withoutNeurons(problem, start));
        }
        if (gated && !request.hasBase()) {
            Result free = search(problem(table, true), new Shape(request.widths(), true, true, request.minRows()));
            return restate(
                    free,
                    problem,
                    BaseRemoval.of(free.bounds().incumbent(), request.widths().size()));
        }
        return search(problem, new Shape(request.widths(), request.hasBase(), gated, request.minRows()));
    }

    /** A result for the same loss in another form. */
    private static Result restate(Result result, Problem problem, NetworkWeights network) {
        Bounds bounds = result.bounds();
        return new Result(
                problem,
                new Bounds(Evaluation.of(problem, network, Meter.unlimited()), bounds.lower(), bounds.nodes()),
                result.termination());
    }

    /** A first network that takes no search. Under zero-one loss it is the best constant. */
    private static Bounds constant(Problem problem) {
        Evaluation first = Evaluation.of(
                problem,
                NetworkWeights.withoutNeurons(Affine.constant(problem.target().offset())),
                Meter.unlimited());
        if (problem.hasBase() && problem.loss().kind() == Loss.Kind.ZERO_ONE) {
            boolean second = first.loss().multiply(2).compareTo(problem.table().totalWeight()) > 0;
            first = Evaluation.of(
                    problem,
                    NetworkWeights.withoutNeurons(Affine.constant(BigFraction.of(second ? 1 : -1))),
                    first.regions(),
                    Meter.unlimited());
        }
        return new Bounds(first, BigFraction.ZERO, 0);
    }

    /** Runs a method from the constant network, under the checkpoint if there is one, and polishes its result. */
    private Result solve(Problem problem, List<Integer> widths, int minRows, Function<Bounds, Result> method) {
        Bounds start = constant(problem);
        CheckpointKeeper journal = services.journal();
        return polish(journal == null ? method.apply(start) : journal.run(problem, widths, minRows, start, method));
    }

    /** Says what a method other than the general search cannot use. */
    private void explain(String method) {
        if (services.journal() != null) {
            services.notices()
                    .accept(method + " has no tasks to save: the checkpoint keeps its best network and bound.");
        }
        if (services.cluster() != null) {
            services.notices().accept(method + " has no tasks to share, and runs on the driver alone.");
        }
    }

    private Result withoutNeurons(Problem problem, Bounds from) {
        explain("A fit without neurons");
        Bounds start = from;
        Evaluation first = start.incumbent();
        if (zeroOne || !problem.hasBase()) {
            return new Result(problem, new Bounds(first, first.loss(), 0), Termination.EXHAUSTED);
        }
        try {
            if (problem.lawSize() > 1) {
                Evaluation rough = Evaluation.of(problem, LocalSearch.lawAlone(problem, meter), first.regions(), meter);
                start = rough.loss().compareTo(first.loss()) < 0 ? new Bounds(rough, BigFraction.ZERO, 0) : start;
                listener.accept(start);
            }
            OutputFit fit = new ConvexOutput(problem).fit(first.regions(), meter);
            Evaluation best = Evaluation.of(problem, fit.network(), first.regions(), meter);
            return new Result(problem, new Bounds(best, fit.lower(), 0), Termination.EXHAUSTED);
        } catch (Stopped e) {
            return new Result(problem, start, Termination.DEADLINE);
        }
    }

    private Result search(Problem problem, Shape asked) {
        return solve(problem, asked.widths(), asked.minRows(), start -> choose(problem, asked, start));
    }

    private Result choose(Problem problem, Shape asked, Bounds from) {
        Bounds start = from;
        listener.accept(start);
        try {
            IntegerTable table = problem.table();
            DistinctPoints points = DistinctPoints.by(table.inputs(), table.rows(), meter);
            Shape shape = asked.on(points.count());
            boolean resuming = services.journal() != null && services.journal().hasTasks();
            if (!request.searchOnly() && !resuming && Segmentation.applies(problem, shape)) {
                explain("The one-input program");
                Cutoff cutoff = cutoff(problem, start, request.gap());
                Segmentation program = new Segmentation(problem, shape, points, start, cutoff, deadline, listener);
                Termination termination = program.run(request.threads());
                start = program.bounds();
                if (termination != Termination.TOO_LARGE) {
                    return new Result(problem, start, termination);
                }
            }
            if (!shape.isSearchable() && Staircase.applies(problem, shape, points)) {
                explain("A layer with a neuron for each point");
                return new Result(problem, Staircase.solve(problem, shape, points, meter), Termination.EXHAUSTED);
            }
            return branch(problem, shape, points, start);
        } catch (Stopped e) {
            return new Result(problem, start, Termination.DEADLINE);
        }
    }

    private Result branch(Problem problem, Shape shape, DistinctPoints points, Bounds start) {
        Search search = new Search(problem, shape, start, cutoff(problem, start, request.gap()), deadline, listener);
        if (services.journal() != null) {
            services.journal().follow(search, gap -> cutoff(problem, start, gap));
        }
        if (services.cluster() != null) {
            search.use(services.cluster());
        }
        Termination termination = search.run(points, new LocalSearch(problem, shape, meter), request.threads());
        return new Result(problem, search.bounds(), termination);
    }

    /** Half of the tolerance goes to the search, which leaves room for rounding the laws. */
    private static Cutoff cutoff(Problem problem, Bounds start, double gap) {
        BigFraction half = problem.relativeTolerance().divide(2);
        BigFraction asked = Fractions.of(Fractions.shortestDecimal(gap)).subtract(half);
        return new Cutoff(
                start.incumbent().loss(),
                Fractions.max(half, asked),
                problem.absoluteTolerance().divide(2));
    }

    private Result polish(Result result) {
        Bounds bounds = result.bounds();
        Evaluation polished = Postsolve.of(result.problem(), bounds.incumbent(), deadline);
        return new Result(result.problem(), new Bounds(polished, bounds.lower(), bounds.nodes()), result.termination());
    }
}
