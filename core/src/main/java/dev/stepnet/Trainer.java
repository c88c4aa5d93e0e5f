package dev.stepnet;

import static dev.stepnet.Checks.require;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Bounds;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Option;
import dev.stepnet.select.Rows;
import dev.stepnet.train.CheckpointKeeper;
import dev.stepnet.train.Training;
import dev.stepnet.work.Deadline;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the network of a given shape with the least training loss, and proves it. A trainer is immutable, and can be
 * used for many data sets and from many threads.
 *
 * <pre>{@code
 * Fit fit = Trainer.builder().layers(2).shortcut().build().fit(data);
 * }</pre>
 */
public final class Trainer {
    private final ModelClass modelClass;
    private final boolean shortcut;
    private final @Nullable Duration timeLimit;
    private final double gap;
    private final int threads;
    private final Consumer<Progress> listener;
    private final BooleanSupplier stop;
    private final @Nullable CheckpointStore checkpoint;
    private final Duration checkpointEvery;
    private final Consumer<String> notices;
    private final @Nullable Supplier<Cluster> cluster;

    private Trainer(Builder builder) {
        modelClass = builder.modelClass;
        shortcut = builder.shortcut;
        timeLimit = builder.timeLimit;
        gap = builder.gap;
        threads = builder.threads;
        listener = builder.listener;
        stop = builder.stop;
        checkpoint = builder.checkpoint;
        checkpointEvery = builder.checkpointEvery;
        notices = builder.notices;
        cluster = builder.cluster;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Trains. A run that is stopped still returns the best network found, with a true lower bound.
     *
     * @throws BadInputException if the options do not suit the data, no row has weight, or the checkpoint cannot be continued
     */
    public Fit fit(Dataset data) {
        Deadline deadline = new Deadline(timeLimit, stop);
        ModelClass resolved = resolve(data);
        CheckpointStore store = checkpoint;
        if (store == null) {
            return fit(data, resolved, deadline, null);
        }
        byte[] saved = store.open().orElse(null);
        try {
            CheckpointKeeper.Store place =
                    new CheckpointKeeper.Store(store.toString(), store::save, checkpointEvery, notices);
            return fit(data, resolved, deadline, new CheckpointKeeper(data, resolved, gap, saved, place));
        } catch (BadCheckpointException e) {
            throw new BadInputException("the checkpoint " + store + " " + e.getMessage(), e);
        } finally {
            store.close();
        }
    }

    private Fit fit(Dataset data, ModelClass resolved, Deadline deadline, @Nullable CheckpointKeeper keeper) {
        Reporter reporter = new Reporter(deadline, listener);
        Consumer<Bounds> news = now -> reporter.report(now.incumbent().loss(), now.lower(), now.nodes());
        try (Cluster connected = cluster == null ? null : cluster.get()) {
            RunSettings settings = new RunSettings(gap, threads, deadline, news, connected, notices);
            return new Fit(Training.run(data, resolved, settings, keeper), gap, deadline);
        }
    }

    /** Quietly fits rows drawn from a data set that was accepted. They may all have weight 0, as a fold's can. */
    Fit refit(ModelClass changed, Dataset rows, @Nullable Fit start, @Nullable Duration limit) {
        Deadline deadline = new Deadline(limit, stop);
        NetworkWeights known = start == null ? null : NetworkWeights.of(start.network());
        return new Fit(
                Training.runFrom(known, rows, changed.resolve(rows, false), RunSettings.quiet(gap, threads, deadline)),
                gap,
                deadline);
    }

    /** The class with its defaults filled in. */
    ModelClass resolve(Dataset data) {
        require(Rows.weighty(data).findAny().isPresent(), "every row has weight 0, so there is nothing to fit");
        ModelClass resolved = modelClass.resolve(data, shortcut);
        if (checkpoint != null || cluster != null) {
            String service = checkpoint != null ? "a checkpoint" : "a cluster";
            require(
                    !resolved.uses(ModelClass.PENALTY),
                    "a penalty cannot be combined with " + service + "; leave one of them out");
            require(
                    resolved.loss().function().isEmpty(),
                    "a caller's own loss cannot be combined with " + service + ", which holds data and no code");
        }
        return resolved;
    }

    double gap() {
        return gap;
    }

    int threads() {
        return threads;
    }

    /** Whether the loss was asked for, and is not just the default. */
    boolean namesLoss() {
        return modelClass.names(ModelClass.LOSS);
    }

    boolean hasCheckpoint() {
        return checkpoint != null;
    }

    @Nullable
    Duration timeLimit() {
        return timeLimit;
    }

    BooleanSupplier stop() {
        return stop;
    }

    /** Collects a trainer's options. Each method refuses a bad value with a {@link BadInputException}. */
    public static final class Builder {
        private ModelClass modelClass = ModelClass.USUAL;
        private boolean shortcut;
        private @Nullable Duration timeLimit = Duration.ofSeconds(60);
        private double gap;
        private int threads = Runtime.getRuntime().availableProcessors();
        private Consumer<Progress> listener = progress -> {};
        private BooleanSupplier stop = () -> false;
        private @Nullable CheckpointStore checkpoint;
        private Duration checkpointEvery = Duration.ofSeconds(30);
        private Consumer<String> notices = notice -> {};
        private @Nullable Supplier<Cluster> cluster;

        private Builder() {}

        /** The columns that the first layer reads. By default, all of the data set's. */
        public Builder inputs(List<String> names) {
            return set(ModelClass.INPUTS, List.copyOf(names));
        }

        /** The hidden layers' widths, which are upper limits; nothing, or just 0, for no layer. By default, 1. */
        public Builder layers(int... widths) {
            int[] real = Arrays.equals(widths, new int[1]) ? new int[0] : widths;
            require(real.length <= Limits.depth(), "more than the limit of " + Limits.depth() + " hidden layers");
            for (int width : real) {
                require(
                        width >= 1 && width <= Limits.width(),
                        "a layer's width must be from 1 to " + Limits.width() + ", not " + width);
            }
            return set(ModelClass.LAYERS, Arrays.stream(real).boxed().toList());
        }

        /**
         * Instead of {@link #layers}: one hidden layer of free width, with this times the sum of the absolute output
         * weights added to the objective. The loss is squared or, by default for labels, logistic.
         */
        public Builder penalty(double lambda) {
            require(lambda > 0 && Double.isFinite(lambda), "the penalty must be a number above 0");
            return set(ModelClass.PENALTY, Fractions.shortestDecimal(lambda));
        }

        /** Instead of {@link #layers}: any number of breaks along the one input, each adding this to the objective. */
        public Builder breakCost(double cost) {
            require(cost > 0 && Double.isFinite(cost), "the break cost must be a number above 0");
            return set(ModelClass.BREAK_COST, Fractions.shortestDecimal(cost));
        }

        /** Lets each first-layer neuron read at most so many of the inputs, which the search chooses. By default, all. */
        public Builder maxInputs(int count) {
            require(count >= 1, "the most inputs of a neuron must be at least 1, not " + count);
            return set(ModelClass.MAX_INPUTS, count);
        }

        /** Makes the laws in the regions affine in the inputs, instead of constant. */
        public Builder shortcut() {
            shortcut = true;
            return this;
        }

        /** Makes the laws affine in these columns, which need not be inputs. */
        public Builder regressors(List<String> names) {
            return set(ModelClass.REGRESSORS, List.copyOf(names));
        }

        /**
         * Gives each of these columns one slope in all regions: the base reads them, and no term does. They may be inputs
         * too, and {@link #shortcut} then leaves them out of the regressors.
         */
        public Builder common(List<String> names) {
            return set(ModelClass.COMMON, List.copyOf(names));
        }

        /**
         * Adds this times a sum of squares to the objective: each term's value at the regressors' means, and each slope
         * times its column's standard deviation. The loss is squared, Poisson or, by default for labels, logistic. By default, 0.
         */
        public Builder ridge(double lambda) {
            require(lambda >= 0 && Double.isFinite(lambda), "the ridge must be a number of at least 0");
            return set(ModelClass.RIDGE, lambda == 0 ? BigDecimal.ZERO : Fractions.shortestDecimal(lambda));
        }

        /**
         * Fits a broken line whose pieces meet, with knots anywhere along the one input, under squared loss. The layer's
         * width is the most knots. The input is the regressor, and {@link #common} adds more.
         */
        public Builder continuous() {
            return set(ModelClass.CONTINUOUS, true);
        }

        /** Fixes the output at 0 where no neuron of the last layer fires. */
        public Builder noBase() {
            return set(ModelClass.NO_BASE, true);
        }

        /** By default, zero-one loss for labels or a target of 0 and 1, and otherwise squared loss. */
        public Builder loss(Loss loss) {
            return set(ModelClass.LOSS, loss);
        }

        /** The least number of training rows in a region that has any. By default, 1. */
        public Builder minRows(int rows) {
            require(rows >= 1, "the least number of rows in a region must be at least 1, not " + rows);
            return set(ModelClass.MIN_ROWS, rows);
        }

        /** By default, one minute. */
        public Builder timeLimit(Duration limit) {
            timeLimit = Checks.timeLimit(limit);
            return this;
        }

        public Builder noTimeLimit() {
            timeLimit = null;
            return this;
        }

        /** Stops once the relative gap is this small. By default, 0. */
        public Builder gap(double gap) {
            require(gap >= 0 && gap < 1, "the gap must be at least 0 and below 1");
            this.gap = gap;
            return this;
        }

        /** By default, all cores. A finished run gives the same network with any number. */
        public Builder threads(int threads) {
            this.threads = Checks.threads(threads);
            return this;
        }

        /** Hears of each better network, and of the bound a few times a second, on the thread that called fit. */
        public Builder onProgress(Consumer<Progress> listener) {
            this.listener = listener;
            return this;
        }

        /** Stops the run once this holds, as interrupting its thread does. It is asked often, from any thread. */
        public Builder stopWhen(BooleanSupplier stop) {
            this.stop = stop;
            return this;
        }

        /**
         * Saves the search now and then and when it ends, and continues what the store already holds. The time limit,
         * the threads and the order of the rows may differ between the runs; the result is that of one long run.
         */
        public Builder checkpoint(CheckpointStore store) {
            checkpoint = store;
            return this;
        }

        /** The time between saves. By default, 30 seconds. */
        public Builder checkpointEvery(Duration interval) {
            require(!interval.isNegative(), "the time between checkpoints cannot be negative");
            checkpointEvery = interval;
            return this;
        }

        /** Hears sentences for the user, such as that a checkpoint is being continued, on the thread that called fit. */
        public Builder onNotice(Consumer<String> listener) {
            notices = listener;
            return this;
        }

        /** Not API: the hook by which {@code dev.stepnet.spark.SparkSearch} gives each fit a cluster. */
        @SuppressWarnings("exports")
        public Builder cluster(Supplier<Cluster> connection) {
            cluster = connection;
            return this;
        }

        public Trainer build() {
            return new Trainer(this);
        }

        <T> Builder set(Option<T> option, T value) {
            modelClass = modelClass.with(option, value);
            return this;
        }
    }
}
