package dev.stepnet.train;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.heuristic.LocalSearch;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.output.OutputFit;
import dev.stepnet.search.Cutoff;
import dev.stepnet.search.Ending;
import dev.stepnet.search.Search;
import dev.stepnet.search.Shape;
import dev.stepnet.search.Standing;
import dev.stepnet.segment.Segmentation;
import dev.stepnet.table.Groups;
import dev.stepnet.table.Table;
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
    public record Result(Objective objective, Standing standing, Ending ending) {}

    private final Request request;
    private final Deadline deadline;
    private final Consumer<Standing> listener;
    private final Services services;
    private final Meter meter;
    private final boolean zeroOne;

    private Training(Request request, Deadline deadline, Consumer<Standing> listener, Services services) {
        this.request = request;
        this.deadline = deadline;
        this.services = services;
        Journal journal = services.journal();
        this.listener = journal == null ? listener : standing -> listener.accept(journal.note(standing));
        meter = new Meter(deadline::isReached);
        zeroOne = request.loss().kind() == Loss.Kind.ZERO_ONE;
    }

    public static Result run(Dataset data, Request request, Deadline deadline, Consumer<Standing> listener) {
        return run(data, request, deadline, listener, Services.NONE);
    }

    public static Result run(
            Dataset data, Request request, Deadline deadline, Consumer<Standing> listener, Services services) {
        Training training = new Training(request, deadline, listener, services);
        // However soon a run is stopped, it owes its caller the checkpoint's network, and that needs the table.
        Meter meter = services.journal() == null ? training.meter : Meter.unlimited();
        Table bare = Table.withoutColumns(data, request.inputs(), request.regressors());
        Table table;
        try {
            table = bare.canonical(data, request.inputs(), request.regressors(), meter);
        } catch (Stopped e) {
            Objective objective = training.objective(bare, request.hasBase());
            return training.polish(new Result(objective, constant(objective), Ending.DEADLINE));
        }
        return training.fit(table);
    }

    private Objective objective(Table table, boolean hasBase) {
        return new Objective(table, request.loss(), request.labels(), hasBase);
    }

    private Result fit(Table table) {
        Objective objective = objective(table, request.hasBase());
        boolean gated = zeroOne && table.regressors().isEmpty();
        if (request.widths().isEmpty() && zeroOne && !gated && request.hasBase()) {
            // The sign of one law is one neuron on the regressors.
            Table asInputs = new Table(table.names(), table.regressors(), List.of(), table.target(), table.weights());
            Result neuron = search(objective(asInputs, true), new Shape(List.of(1), true, true, 1));
            return restate(
                    neuron, objective, neuron.standing().incumbent().draft().neuronAsBase());
        }
        if (request.widths().isEmpty()) {
            return solve(objective, List.of(), 1, start -> withoutNeurons(objective, start));
        }
        if (gated && !request.hasBase()) {
            Result free = search(objective(table, true), new Shape(request.widths(), true, true, request.minRows()));
            return restate(
                    free,
                    objective,
                    BaseRemoval.of(free.standing().incumbent(), request.widths().size()));
        }
        return search(objective, new Shape(request.widths(), request.hasBase(), gated, request.minRows()));
    }

    /** A result for the same loss in another form. */
    private static Result restate(Result result, Objective objective, Draft draft) {
        Standing standing = result.standing();
        return new Result(
                objective,
                new Standing(Evaluation.of(objective, draft, Meter.unlimited()), standing.lower(), standing.nodes()),
                result.ending());
    }

    /** A first network that takes no search. Under zero-one loss it is the best constant. */
    private static Standing constant(Objective objective) {
        Evaluation first = Evaluation.of(
                objective,
                Draft.withoutNeurons(Affine.constant(objective.target().offset())),
                Meter.unlimited());
        if (objective.hasBase() && objective.loss().kind() == Loss.Kind.ZERO_ONE) {
            boolean second =
                    first.loss().multiply(2).compareTo(objective.table().totalWeight()) > 0;
            first = Evaluation.of(
                    objective,
                    Draft.withoutNeurons(Affine.constant(BigFraction.of(second ? 1 : -1))),
                    first.regions(),
                    Meter.unlimited());
        }
        return new Standing(first, BigFraction.ZERO, 0);
    }

    /** Runs a method from the constant network, under the checkpoint if there is one, and polishes its result. */
    private Result solve(Objective objective, List<Integer> widths, int minRows, Function<Standing, Result> method) {
        Standing start = constant(objective);
        Journal journal = services.journal();
        return polish(journal == null ? method.apply(start) : journal.run(objective, widths, minRows, start, method));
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

    private Result withoutNeurons(Objective objective, Standing from) {
        explain("A fit without neurons");
        Standing start = from;
        Evaluation first = start.incumbent();
        if (zeroOne || !objective.hasBase()) {
            return new Result(objective, new Standing(first, first.loss(), 0), Ending.EXHAUSTED);
        }
        try {
            if (objective.lawSize() > 1) {
                Evaluation rough =
                        Evaluation.of(objective, LocalSearch.lawAlone(objective, meter), first.regions(), meter);
                start = rough.loss().compareTo(first.loss()) < 0 ? new Standing(rough, BigFraction.ZERO, 0) : start;
                listener.accept(start);
            }
            OutputFit fit = new ConvexOutput(objective).fit(first.regions(), meter);
            Evaluation best = Evaluation.of(objective, fit.draft(), first.regions(), meter);
            return new Result(objective, new Standing(best, fit.lower(), 0), Ending.EXHAUSTED);
        } catch (Stopped e) {
            return new Result(objective, start, Ending.DEADLINE);
        }
    }

    private Result search(Objective objective, Shape asked) {
        return solve(objective, asked.widths(), asked.minRows(), start -> choose(objective, asked, start));
    }

    private Result choose(Objective objective, Shape asked, Standing from) {
        Standing start = from;
        listener.accept(start);
        try {
            Table table = objective.table();
            Groups points = Groups.by(table.inputs(), table.rows(), meter);
            Shape shape = asked.on(points.count());
            boolean resuming = services.journal() != null && services.journal().hasTasks();
            if (!request.searchOnly() && !resuming && Segmentation.applies(objective, shape)) {
                explain("The one-input program");
                Cutoff cutoff = cutoff(objective, start, request.gap());
                Segmentation program = new Segmentation(objective, shape, points, start, cutoff, deadline, listener);
                Ending ending = program.run(request.threads());
                start = program.standing();
                if (ending != Ending.TOO_LARGE) {
                    return new Result(objective, start, ending);
                }
            }
            if (!shape.isSearchable() && Staircase.applies(objective, shape, points)) {
                explain("A layer with a neuron for each point");
                return new Result(objective, Staircase.solve(objective, shape, points, meter), Ending.EXHAUSTED);
            }
            return branch(objective, shape, points, start);
        } catch (Stopped e) {
            return new Result(objective, start, Ending.DEADLINE);
        }
    }

    private Result branch(Objective objective, Shape shape, Groups points, Standing start) {
        Search search =
                new Search(objective, shape, start, cutoff(objective, start, request.gap()), deadline, listener);
        if (services.journal() != null) {
            services.journal().follow(search, gap -> cutoff(objective, start, gap));
        }
        if (services.cluster() != null) {
            search.use(services.cluster());
        }
        Ending ending = search.run(points, new LocalSearch(objective, shape, meter), request.threads());
        return new Result(objective, search.standing(), ending);
    }

    /** Half of the tolerance goes to the search, which leaves room for rounding the laws. */
    private static Cutoff cutoff(Objective objective, Standing start, double gap) {
        BigFraction half = objective.relativeTolerance().divide(2);
        BigFraction asked = Fractions.of(Fractions.shortestDecimal(gap)).subtract(half);
        return new Cutoff(
                start.incumbent().loss(),
                Fractions.max(half, asked),
                objective.absoluteTolerance().divide(2));
    }

    private Result polish(Result result) {
        Standing standing = result.standing();
        Evaluation polished = Polish.of(result.objective(), standing.incumbent(), deadline);
        return new Result(
                result.objective(), new Standing(polished, standing.lower(), standing.nodes()), result.ending());
    }
}
