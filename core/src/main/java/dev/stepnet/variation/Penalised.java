package dev.stepnet.variation;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.search.Ending;
import dev.stepnet.search.Standing;
import dev.stepnet.table.Groups;
import dev.stepnet.table.Table;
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
            Dataset data, Request request, BigFraction penalty, Deadline deadline, Consumer<Standing> listener) {
        Penalised run = new Penalised(request, deadline);
        Table table = Table.withoutColumns(data, request.inputs(), List.of());
        try {
            table = table.canonical(data, request.inputs(), List.of(), run.meter);
            return run.fit(run.objective(table), penalty, listener);
        } catch (Stopped e) {
            Objective objective = run.objective(table);
            return new Training.Result(
                    objective, new Standing(constant(objective), BigFraction.ZERO, 0), Ending.DEADLINE);
        }
    }

    private boolean isOver() {
        return deadline.isPassedBy(reserve.negated());
    }

    private Objective objective(Table table) {
        return new Objective(table, request.loss(), request.labels(), true).penalised();
    }

    private static Evaluation constant(Objective objective) {
        return Evaluation.of(
                objective,
                Draft.withoutNeurons(Affine.constant(objective.target().offset())),
                Meter.unlimited());
    }

    private Training.Result fit(Objective objective, BigFraction penalty, Consumer<Standing> listener) {
        Table table = objective.table();
        Domain domain = new Domain(table, Groups.by(table.inputs(), table.rows(), meter), meter);
        PointLoss loss = request.loss().kind() == Loss.Kind.SQUARED
                ? new Squares(objective, domain.groups, meter)
                : new Logistic(table, domain.groups, meter);
        PenalisedMaster master = new PenalisedMaster(objective, domain, loss, penalty, constant(objective));
        Pricing pricing = new Pricing(domain, request.threads(), this::isOver);
        try (Workers workers = new Workers(request.threads(), this::isOver)) {
            Generation generation = new Generation(
                    master,
                    new Scouts(domain, workers, request.threads(), meter),
                    pricing,
                    request.gap(),
                    objective.absoluteTolerance().divide(2),
                    meter);
            generation.raise(loss.bound(new long[domain.size], BigFraction.ZERO));
            generation.onProgress(() -> {
                reserve = finishingTime(domain, master.support().size());
                listener.accept(new Standing(master.best(), generation.lower(), pricing.nodes()));
            });
            Ending ending = generation.run(List.of());
            Standing end = new Standing(finish(master, domain, ending), generation.lower(), pricing.nodes());
            listener.accept(end);
            return new Training.Result(objective, end, ending);
        }
    }

    /** An estimate from the sizes: each neuron is checked on each point, and each region is scored. */
    private static Duration finishingTime(Domain domain, int neurons) {
        long regions = (long) Math.min(domain.size, StrictMath.pow(neurons, domain.inputs()));
        return Duration.ofNanos((long) domain.size * neurons * (10 + 12L * domain.inputs()) + 15_000 * regions);
    }

    private Evaluation finish(PenalisedMaster master, Domain domain, Ending ending) {
        boolean gained = ending == Ending.DEADLINE && master.estimate().compareTo(master.upper()) < 0;
        Layer layer = gained ? master.present(Meter.unlimited()) : master.layer();
        Duration hurry = GRACE.dividedBy(3).minus(reserve);
        Duration stop = GRACE.minus(reserve.dividedBy(2));
        return master.evaluate(
                layer.tidy(domain, () -> deadline.isPassedBy(hurry), () -> deadline.isPassedBy(stop)),
                Meter.unlimited());
    }
}
