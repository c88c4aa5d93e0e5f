package dev.stepnet.method.columns;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.train.Request;
import dev.stepnet.train.Training;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;

/** Trains one hidden layer of free width under an L1 penalty on its output weights. */
public final class Penalised {
    /** How long after a stop the neurons may still be centred. */
    private static final Duration GRACE = Duration.ofMillis(700);

    private final Request request;
    private final Deadline deadline;
    private final Meter meter = new Meter(this::isOver);

    /** How long before the time limit the search ends, so that a wide network on many rows is finished in time. */
    private volatile Duration reserve = Duration.ZERO;

    private Penalised(Request request, Deadline deadline) {
        this.request = request;
        this.deadline = deadline;
    }

    public static Training.Result run(
            Dataset data, Request request, BigFraction penalty, Deadline deadline, Consumer<Bounds> listener) {
        Penalised run = new Penalised(request, deadline);
        IntegerTable table = IntegerTable.withoutColumns(data, request.inputs(), List.of());
        try {
            table = table.canonical(data, request.inputs(), List.of(), run.meter);
            return run.fit(run.problem(table), penalty, listener);
        } catch (Stopped e) {
            Problem problem = run.problem(table);
            return new Training.Result(
                    problem, new Bounds(constant(problem), BigFraction.ZERO, 0), Termination.DEADLINE);
        }
    }

    private boolean isOver() {
        return deadline.isPassedBy(reserve.negated());
    }

    private Problem problem(IntegerTable table) {
        return new Problem(table, request.loss(), request.labels(), true).penalised();
    }

    private static Evaluation constant(Problem problem) {
        return Evaluation.of(
                problem,
                NetworkWeights.withoutNeurons(Affine.constant(problem.target().offset())),
                Meter.unlimited());
    }

    private Training.Result fit(Problem problem, BigFraction penalty, Consumer<Bounds> listener) {
        IntegerTable table = problem.table();
        PointSet pointSet = new PointSet(table, DistinctPoints.by(table.inputs(), table.rows(), meter), meter);
        PointLoss loss = request.loss().kind() == Loss.Kind.SQUARED
                ? new Squares(problem, pointSet.groups, meter)
                : new Logistic(table, pointSet.groups, meter);
        PenalisedMaster master = new PenalisedMaster(problem, pointSet, loss, penalty, constant(problem));
        ExactPricing pricing = new ExactPricing(pointSet, request.threads(), this::isOver);
        try (Workers workers = new Workers(request.threads(), this::isOver)) {
            ColumnGeneration generation = new ColumnGeneration(
                    master,
                    new HeuristicPricing(pointSet, workers, request.threads(), meter),
                    pricing,
                    request.gap(),
                    problem.absoluteTolerance().divide(2),
                    meter);
            generation.raise(loss.bound(new long[pointSet.size], BigFraction.ZERO));
            generation.onProgress(() -> {
                reserve = finishingTime(pointSet, master.support().size());
                listener.accept(new Bounds(master.best(), generation.lower(), pricing.nodes()));
            });
            Termination termination = generation.run(List.of());
            Bounds end = new Bounds(finish(master, pointSet, termination), generation.lower(), pricing.nodes());
            listener.accept(end);
            return new Training.Result(problem, end, termination);
        }
    }

    /** An estimate from the sizes: each neuron is checked on each point, and each region is scored. */
    private static Duration finishingTime(PointSet pointSet, int neurons) {
        long regions = (long) Math.min(pointSet.size, StrictMath.pow(neurons, pointSet.inputs()));
        return Duration.ofNanos((long) pointSet.size * neurons * (10 + 12L * pointSet.inputs()) + 15_000 * regions);
    }

    private Evaluation finish(PenalisedMaster master, PointSet pointSet, Termination termination) {
        boolean gained =
                termination == Termination.DEADLINE && master.estimate().compareTo(master.upper()) < 0;
        WideLayer layer = gained ? master.present(Meter.unlimited()) : master.layer();
        Duration hurry = GRACE.dividedBy(3).minus(reserve);
        Duration stop = GRACE.minus(reserve.dividedBy(2));
        return master.evaluate(
                layer.tidy(pointSet, () -> deadline.isPassedBy(hurry), () -> deadline.isPassedBy(stop)),
                Meter.unlimited());
    }
}
