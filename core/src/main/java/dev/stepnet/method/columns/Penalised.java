package dev.stepnet.method.columns;

import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.problem.Termination;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.apache.commons.numbers.fraction.BigFraction;

/** Trains one hidden layer of free width under an L1 penalty on its output weights. */
public final class Penalised implements Method {
    /** How long after a stop the neurons may still be centred. */
    private static final Duration GRACE = Duration.ofMillis(700);

    @Override
    public String name() {
        return "Column generation";
    }

    @Override
    public Set<Option<?>> options() {
        return Set.of(ModelClass.INPUTS, ModelClass.LAYERS, ModelClass.LOSS, ModelClass.PENALTY, ModelClass.MAX_INPUTS);
    }

    @Override
    public boolean suits(RunContext run) {
        return run.problem().modelClass().uses(ModelClass.PENALTY);
    }

    @Override
    public Outcome solve(RunContext run, Bounds start) {
        Problem problem = run.problem();
        RunSettings settings = run.settings();
        // How long before the time limit the search ends, so that a wide network on many rows is finished in time.
        AtomicReference<Duration> reserve = new AtomicReference<>(Duration.ZERO);
        BooleanSupplier isOver = () -> settings.deadline()
                .isPassedBy(Objects.requireNonNull(reserve.get()).negated());
        Meter meter = new Meter(isOver);
        PointSet pointSet = new PointSet(
                problem.table(),
                DistinctPoints.by(problem.table().inputs(), problem.table().rows(), meter),
                problem.modelClass().maxInputs(),
                meter);
        PointLoss loss = problem.loss().isQuadratic()
                ? new Squares(problem, pointSet.groups, meter)
                : new Logistic(problem.table(), pointSet.groups, meter);
        Incumbent<Evaluation> incumbent = start.toIncumbent(run.tolerance());
        PenalisedMaster master = new PenalisedMaster(problem, pointSet, loss, incumbent);
        ExactPricing pricing = new ExactPricing(pointSet, settings.threads(), isOver);
        try (Workers workers = new Workers(settings.threads(), isOver)) {
            ColumnGeneration generation = new ColumnGeneration(
                    master, new HeuristicPricing(pointSet, workers, meter), pricing, incumbent, meter);
            incumbent.prove(loss.bound(new long[pointSet.size], BigFraction.ZERO));
            Runnable report = () -> {
                incumbent.countUpTo(pricing.nodes());
                settings.listener().accept(Bounds.of(incumbent));
            };
            generation.onProgress(() -> {
                reserve.set(finishingTime(pointSet, master.support().size()));
                report.run();
            });
            Termination termination = generation.run(List.of());
            boolean gained =
                    termination == Termination.DEADLINE && master.estimate().compareTo(incumbent.upper()) < 0;
            WideLayer layer = gained ? master.present(Meter.unlimited()) : master.layer();
            incumbent.restate(master.evaluate(
                    tidy(layer, pointSet, settings.deadline(), Objects.requireNonNull(reserve.get())),
                    Meter.unlimited()));
            report.run();
            return new Outcome(Bounds.of(incumbent), termination);
        }
    }

    /** An estimate from the sizes: each neuron is checked on each point, and each region is scored. */
    private static Duration finishingTime(PointSet pointSet, int neurons) {
        long regions = (long) Math.min(pointSet.size, StrictMath.pow(neurons, pointSet.inputs()));
        return Duration.ofNanos((long) pointSet.size * neurons * (10 + 12L * pointSet.inputs()) + 15_000 * regions);
    }

    private static WideLayer tidy(WideLayer layer, PointSet pointSet, Deadline deadline, Duration reserve) {
        Duration hurry = GRACE.dividedBy(3).minus(reserve);
        Duration stop = GRACE.minus(reserve.dividedBy(2));
        return layer.tidy(pointSet, () -> deadline.isPassedBy(hurry), () -> deadline.isPassedBy(stop));
    }
}
