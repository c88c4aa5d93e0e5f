package dev.stepnet;

import dev.stepnet.compile.Equality;
import dev.stepnet.compile.Structure;
import dev.stepnet.data.BadInputException;
import dev.stepnet.network.Network;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about the functions that networks compute, exactly and on all of R^n. A classifier's function is
 * its label. The work can grow exponentially; beyond its budget, each method throws an {@link UnfinishedException}.
 */
public final class Analyzer {
    private final CellBudget budget;
    private final @Nullable Duration regionTimeLimit;

    private Analyzer(Builder builder) {
        budget = builder.budget;
        regionTimeLimit = builder.regionTimeLimit;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * A point at which two networks differ, or nothing if they are equal everywhere. Inputs are matched by name.
     *
     * @throws BadInputException if just one of them is a classifier
     */
    public Optional<Difference> difference(Network first, Network second) {
        Checks.require(
                first.labels().isEmpty() == second.labels().isEmpty(),
                "the " + (first.labels().isEmpty() ? "first" : "second")
                        + " model predicts numbers and the other labels; compare two models of one kind");
        CellBudget.Run run = budget.start();
        return run.finish(() -> Equality.counterexample(first, second, run.cellLimit))
                .map(Difference::new);
    }

    /** Finds the walls and the least width and depth. If the budget ends after that, only the regions are left out. */
    public Analysis analyze(Network network) {
        CellBudget.Run run = budget.start();
        return new Analysis(network, run.finish(() -> Structure.of(network, run.cellLimit)), run, regionTimeLimit);
    }

    /** Collects an analyzer's options. */
    public static final class Builder {
        private CellBudget budget = CellBudget.DEFAULT;
        private @Nullable Duration regionTimeLimit;

        private Builder() {}

        /** Gives up after cutting space into this many cells. By default, a million. */
        public Builder maxCells(long cells) {
            budget = budget.withMaxCells(cells);
            return this;
        }

        /** By default there is none. */
        public Builder timeLimit(Duration limit) {
            budget = budget.withTimeLimit(limit);
            return this;
        }

        /** Limits the count of regions alone, which can take far longer than the rest. By default there is none. */
        public Builder regionTimeLimit(Duration limit) {
            regionTimeLimit = Checks.timeLimit(limit);
            return this;
        }

        /** Hears the number of cells so far, a few times a second, on the calling thread. */
        public Builder onProgress(LongConsumer listener) {
            budget = budget.withListener(listener);
            return this;
        }

        /** Gives up once this holds, as when the thread is interrupted. It is asked often. */
        public Builder stopWhen(BooleanSupplier stop) {
            budget = budget.withStop(stop);
            return this;
        }

        public Analyzer build() {
            return new Analyzer(this);
        }
    }
}
