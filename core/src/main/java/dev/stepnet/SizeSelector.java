package dev.stepnet;

import static dev.stepnet.Checks.require;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.stepwise.Stepwise;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.select.ChosenFit;
import dev.stepnet.select.SizeChoice;
import dev.stepnet.select.SizeTask;
import dev.stepnet.select.SizeValidation;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Workers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a small network that predicts well, by cross-validating several families, ridges and sizes. A selector is
 * immutable; each method gives a changed copy.
 *
 * <pre>{@code
 * Fit fit = SizeSelector.upTo(70).select(Trainer.builder().build(), data).fit();
 * }</pre>
 */
public final class SizeSelector {
    private static final int GREATEST_SIZE = 1000;

    /** The work for each second of the plan. One core does it in about two thirds of that time. */
    private static final double WORK_PER_SECOND = 5e8;

    /** About the work of reading a table and fitting all its rows, for each row and input. A row counts as 20 more inputs. */
    private static final double WORK_PER_CELL = 1000;

    /** Cross-validation must leave time for the fit on all rows, however slow the machine. */
    private static final double SHARE_OF_TIME = 0.8;

    private static final long MOST_BOUND_WORK = 1_000_000_000;

    /** The size of the sum of steps that is fitted where no fold could be scored. */
    private static final int UNSCORED_SIZE = 9;

    /** The options that a selection chooses itself, or that no family has. */
    private static final List<Option<?>> NOT_TAKEN = List.of(
            ModelClass.CONTINUOUS, ModelClass.REGRESSORS, ModelClass.COMMON, ModelClass.NO_BASE, ModelClass.PENALTY);

    private static final Set<StopReason> BY_CLOCK = Set.of(StopReason.TIME_LIMIT, StopReason.INTERRUPTED);

    private final int maxSize;
    private final int folds;
    private final @Nullable Long seed;
    private final List<List<String>> groups;
    private final @Nullable Duration plan;
    private final IntConsumer listener;

    private SizeSelector(
            int maxSize,
            int folds,
            @Nullable Long seed,
            List<List<String>> groups,
            @Nullable Duration plan,
            IntConsumer listener) {
        require(folds >= 2, "cross-validation needs at least 2 folds, not " + folds);
        this.maxSize = maxSize;
        this.folds = folds;
        this.seed = seed;
        this.groups = groups;
        this.plan = plan;
        this.listener = listener;
    }

    /** Tries networks of at most this {@link Network#size}, by default on five shuffled folds. */
    public static SizeSelector upTo(int maxSize) {
        require(
                maxSize >= 1 && maxSize <= GREATEST_SIZE,
                "the size must be from 1 to " + GREATEST_SIZE + ", not " + maxSize);
        return new SizeSelector(maxSize, 5, 0L, List.of(), null, done -> {});
    }

    /** The folds depend on the seed, but not on the order of the rows. */
    public SizeSelector crossValidated(int folds, long seed) {
        return new SizeSelector(maxSize, folds, seed, groups, plan, listener);
    }

    /** Cuts the rows, oldest first, into {@code folds + 1} runs, and predicts each from those before it. */
    public SizeSelector crossValidatedInTimeOrder(int folds) {
        return new SizeSelector(maxSize, folds, null, groups, plan, listener);
    }

    /** Says which inputs stand for one column of a table, as a category's indicators do. They get slopes together or not at all. */
    public SizeSelector grouped(List<List<String>> inputs) {
        return new SizeSelector(
                maxSize, folds, seed, inputs.stream().map(List::copyOf).toList(), plan, listener);
    }

    /**
     * Plans the work for this time rather than for the trainer's limit, which still holds. The model depends on the plan, so
     * give a fixed one if the limit is whatever time is left.
     */
    public SizeSelector plannedFor(Duration time) {
        return new SizeSelector(maxSize, folds, seed, groups, Checks.timeLimit(time), listener);
    }

    /** Hears the number of folds that are done, a few times a second, on the thread that called select. */
    public SizeSelector onProgress(IntConsumer listener) {
        return new SizeSelector(maxSize, folds, seed, groups, plan, listener);
    }

    /**
     * Chooses a class and fits it. The trainer gives the inputs, the threads, the time limit and the stop condition. Its
     * loss is squared, Poisson or, by default for labels, logistic. Its least rows, its ridge and its limit on a neuron's inputs
     * hold for every candidate. Its widths, gap, cluster and listener go unused.
     *
     * @throws BadInputException if the options do not suit the data, or name something that the selection chooses
     */
    public SizeSelection select(Trainer trainer, Dataset data) {
        require(!trainer.hasCheckpoint(), "a checkpoint holds one search, and a selection is many");
        Duration limit = trainer.timeLimit();
        Deadline deadline = new Deadline(limit, trainer.stop());
        Deadline ofFolds = new Deadline(
                limit == null ? null : Duration.ofMillis((long) (1000 * SHARE_OF_TIME * seconds(limit))),
                deadline::isReached);
        ModelClass asked = resolve(trainer, data);
        SizeTask task = new SizeTask(data, asked, columns(asked.inputs()), maxSize);
        Duration planned = plan == null ? limit : plan;
        long budget = planned == null
                ? Long.MAX_VALUE
                : budget(planned, (double) data.rows() * (asked.inputs().size() + 20));
        SizeValidation validation;
        try (Workers workers = new Workers(trainer.threads(), ofFolds::isReached)) {
            validation = new SizeValidation(task, folds, seed, budget, workers, listener);
            validation.run();
        }
        Optional<SizeChoice> best = SizeChoice.best(validation, maxSize);
        ChosenFit last = new ChosenFit(
                task, Math.min(budget / 40, MOST_BOUND_WORK), RunSettings.quiet(0, trainer.threads(), deadline));
        Fit fit = new Fit(
                best.map(choice -> last.of(choice.curve().recipe(), choice.size()))
                        .orElseGet(() -> last.of(task.recipes(1).get(0), Math.min(maxSize, UNSCORED_SIZE))),
                0,
                deadline);
        // The figures must be those of the model that there was time for.
        SizeChoice made = best.flatMap(choice -> last.wasCutShort()
                        ? SizeChoice.of(
                                validation, choice.curve(), fit.network().size())
                        : best)
                .orElse(null);
        boolean stopped = validation.wasStopped()
                || last.wasCutShort()
                || fit.stoppedBy().filter(BY_CLOCK::contains).isPresent()
                || deadline.isReached();
        return new SizeSelection(
                fit,
                validation,
                made,
                maxSize,
                !stopped ? null : deadline.isCancelled() ? StopReason.INTERRUPTED : StopReason.TIME_LIMIT);
    }

    /** The folds get what the fit on all rows is expected to leave, and at least a share of the whole. */
    private static long budget(Duration planned, double cells) {
        double whole = WORK_PER_SECOND * seconds(planned);
        return (long) Math.max(whole / 4, whole - WORK_PER_CELL * cells);
    }

    private static double seconds(Duration time) {
        return time.getSeconds() + time.getNano() / 1e9;
    }

    private static ModelClass resolve(Trainer trainer, Dataset data) {
        ModelClass asked = trainer.resolve(data);
        NOT_TAKEN.forEach(option -> require(
                !asked.uses(option),
                "a selection by size chooses the form of the laws itself; leave out '" + option + "'"));
        require(!asked.inputs().isEmpty(), "a selection by size needs at least one input");
        Loss loss = !trainer.namesLoss() && asked.loss().needsLabels() ? Loss.logistic() : asked.loss();
        require(
                ModelClass.RIDGE_LOSSES.contains(loss),
                "a selection by size needs squared, logistic or poisson loss, not " + loss);
        ModelClass smooth = asked.with(ModelClass.LOSS, loss).with(ModelClass.LAYERS, List.of(1));
        require(
                Stepwise.takes(smooth),
                "a selection by size does not take these options together: "
                        + String.join(", ", asked.named().keySet()));
        return smooth;
    }

    /** Each input once: in its group, or alone. */
    private List<List<String>> columns(List<String> inputs) {
        Map<String, Integer> groupOf = new HashMap<>();
        IntStream.range(0, groups.size())
                .forEach(group -> groups.get(group).forEach(input -> groupOf.put(input, group)));
        Map<Object, List<String>> columns = new LinkedHashMap<>();
        inputs.forEach(input -> columns.computeIfAbsent(
                        groupOf.containsKey(input) ? groupOf.get(input) : input, key -> new ArrayList<>())
                .add(input));
        return List.copyOf(columns.values());
    }
}
