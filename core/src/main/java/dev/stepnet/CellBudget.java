package dev.stepnet;

import dev.stepnet.compile.CellLimit;
import dev.stepnet.compile.OverBudget;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Stopped;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options that compiling and analysing share. */
record CellBudget(long maxCells, @Nullable Duration timeLimit, LongConsumer listener, BooleanSupplier stop) {
    static final CellBudget DEFAULT = new CellBudget(1_000_000, null, cells -> {}, () -> false);

    CellBudget withMaxCells(long cells) {
        Checks.require(cells >= 1, "the limit on cells must be at least 1, not " + cells);
        return new CellBudget(cells, timeLimit, listener, stop);
    }

    CellBudget withTimeLimit(Duration limit) {
        return new CellBudget(maxCells, Checks.timeLimit(limit), listener, stop);
    }

    CellBudget withListener(LongConsumer other) {
        return new CellBudget(maxCells, timeLimit, other, stop);
    }

    CellBudget withStop(BooleanSupplier other) {
        return new CellBudget(maxCells, timeLimit, listener, other);
    }

    Run start() {
        return new Run(this);
    }

    /** One computation, with its clock running. */
    static final class Run {
        final CellLimit cellLimit;
        private final Deadline deadline;
        private final LongConsumer listener;
        private Duration nextReport = Duration.ZERO;
        private @Nullable Deadline sooner;

        private Run(CellBudget budget) {
            deadline = new Deadline(budget.timeLimit, budget.stop);
            listener = budget.listener;
            cellLimit = new CellLimit(budget.maxCells, this::isOver);
        }

        private boolean isOver(long cells) {
            if (elapsed().compareTo(nextReport) >= 0) {
                nextReport = elapsed().plus(Reporter.INTERVAL);
                listener.accept(cells);
            }
            return deadline.isReached() || (sooner != null && sooner.isReached());
        }

        /** Gives the stages from here on this much time at most. */
        void limitTo(@Nullable Duration time) {
            sooner = new Deadline(time, () -> false);
        }

        Duration elapsed() {
            return deadline.elapsed();
        }

        /** Does a stage of the work, or throws an {@link UnfinishedException}. */
        <T> T finish(Supplier<T> stage) {
            try {
                return stage.get();
            } catch (Stopped e) {
                throw deadline.isCancelled()
                        ? new UnfinishedException(StopReason.INTERRUPTED, "interrupted")
                        : new UnfinishedException(StopReason.TIME_LIMIT, "the time limit was reached");
            } catch (OverBudget e) {
                throw new UnfinishedException(StopReason.SIZE, String.valueOf(e.getMessage()));
            } catch (TooLarge e) {
                throw new UnfinishedException(StopReason.SIZE, "a cell has too many dimensions or corners to keep");
            } catch (OutOfMemoryError e) {
                // A cell's size has no useful bound in advance. The cells belong to the stage, and are free again here.
                throw new UnfinishedException(StopReason.SIZE, "the cells do not fit in the memory that -Xmx allows");
            }
        }
    }
}
