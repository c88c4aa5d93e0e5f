package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.method.columns.VariationRun;
import dev.stepnet.work.Deadline;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Measures how hard a function is for one hidden layer. A solver is immutable, and can be used for many data sets and
 * from many threads.
 *
 * <pre>{@code
 * Variation variation = VariationSolver.builder().build().solve(Hadamard.sylvester(4).onCube());
 * }</pre>
 */
public final class VariationSolver {
    private final @Nullable Duration timeLimit;
    private final int threads;
    private final Consumer<Progress> listener;
    private final BooleanSupplier stop;
    private final IntFunction<String> rowName;

    private VariationSolver(Builder builder) {
        timeLimit = builder.timeLimit;
        threads = builder.threads;
        listener = builder.listener;
        stop = builder.stop;
        rowName = builder.rowName;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Finds the variation of the target as a function of all the columns. Numbers are taken as they are, two labels are
     * -1 and +1, and repeated rows count once. A run that is stopped still has a network and true bounds.
     *
     * @throws BadInputException if the rows have weights, or two of them differ in their targets alone
     */
    public Variation solve(Dataset data) {
        Checks.require(data.weights().isEmpty(), "a function's variation takes no row weights");
        Deadline deadline = new Deadline(timeLimit, stop);
        Reporter reporter = new Reporter(deadline, listener);
        Consumer<VariationRun.Bounds> news = now -> reporter.report(now.upper(), now.lower(), now.nodes());
        return new Variation(VariationRun.run(data, rowName, threads, deadline, news), deadline);
    }

    /** Collects a solver's options. Each method refuses a bad value with a {@link BadInputException}. */
    public static final class Builder {
        private @Nullable Duration timeLimit = Duration.ofSeconds(60);
        private int threads = Runtime.getRuntime().availableProcessors();
        private Consumer<Progress> listener = progress -> {};
        private BooleanSupplier stop = () -> false;
        private IntFunction<String> rowName = row -> "row " + (row + 1);

        private Builder() {}

        /** By default, one minute. */
        public Builder timeLimit(Duration limit) {
            timeLimit = Checks.timeLimit(limit);
            return this;
        }

        public Builder noTimeLimit() {
            timeLimit = null;
            return this;
        }

        /** By default, all cores. A finished run gives the same network with any number. */
        public Builder threads(int threads) {
            this.threads = Checks.threads(threads);
            return this;
        }

        /** Hears of each better network, and of the bound a few times a second, on the thread that called solve. */
        public Builder onProgress(Consumer<Progress> listener) {
            this.listener = listener;
            return this;
        }

        /** Stops the run once this holds, as interrupting its thread does. It is asked often, from any thread. */
        public Builder stopWhen(BooleanSupplier stop) {
            this.stop = stop;
            return this;
        }

        /** How a refusal names the row with an index. By default, "row 1" for index 0. */
        public Builder rowNames(IntFunction<String> names) {
            rowName = names;
            return this;
        }

        public VariationSolver build() {
            return new VariationSolver(this);
        }
    }
}
