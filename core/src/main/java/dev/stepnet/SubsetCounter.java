package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Limits;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.geometry.cone.Subsets;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Counts the subsets of a table's rows that one neuron can pick out. */
public final class SubsetCounter {
    private final @Nullable Duration timeLimit;
    private final int threads;
    private final BooleanSupplier stop;

    private SubsetCounter(Builder builder) {
        timeLimit = builder.timeLimit;
        threads = builder.threads;
        stop = builder.stop;
    }

    public static Builder builder() {
        return new Builder();
    }

    /**
     * Counts exactly, or gives limits if it is stopped.
     *
     * @throws BadInputException unless there are columns, all with the same number of rows, which is not 0
     */
    public SubsetCount count(List<Column> inputs) {
        Checks.require(
                !inputs.isEmpty() && inputs.size() <= Limits.columns(),
                "counting needs from 1 to " + Limits.columns() + " columns");
        int size = inputs.get(0).size();
        Checks.require(
                size > 0
                        && inputs.stream()
                                .allMatch(
                                        column -> column.size() == inputs.get(0).size()),
                "the columns must all have the same number of rows, and some");
        Deadline deadline = new Deadline(timeLimit, stop);
        int rank = Math.min(size, inputs.size() + 1);
        LongAdder found = new LongAdder();
        StopReason reason = null;
        boolean formula = false;
        try (Workers workers = new Workers(threads, deadline::isReached)) {
            Meter meter = workers.meter();
            List<IntegerColumn> features = new ArrayList<>();
            for (Column column : inputs) {
                meter.spend(30L * size);
                features.add(IntegerColumn.of(features.size(), column).centred());
            }
            DistinctPoints groups = DistinctPoints.by(features, size, meter);
            features = groups.atPoints(features);
            size = groups.count();
            rank = rank(features, size, meter);
            // Distinct points on a line, and affinely independent ones, are in general position.
            formula = rank <= 2 || rank == size;
            if (!formula) {
                Subsets.count(
                        Points.affine(
                                size,
                                features.stream().map(IntegerColumn::values).toList(),
                                meter),
                        workers,
                        found);
            }
        } catch (Stopped e) {
            reason = deadline.isCancelled() ? StopReason.INTERRUPTED : StopReason.TIME_LIMIT;
        } catch (TooLarge e) {
            reason = StopReason.SIZE;
        }
        BigInteger most = Subsets.generalPosition(size, rank);
        BigInteger least = formula ? most : BigInteger.valueOf(Math.max(2, found.sum()));
        return new SubsetCount(least, most, size, rank - 1, reason, deadline.elapsed());
    }

    private static int rank(List<IntegerColumn> features, int size, Meter meter) {
        Span span = new Span(features.size() + 1, meter);
        for (int point = 0; point < size && !span.isFull(); point++) {
            span.add(IntegerColumn.row(features, point));
        }
        return span.rank();
    }

    /** Collects a counter's options. */
    public static final class Builder {
        private @Nullable Duration timeLimit;
        private int threads = Runtime.getRuntime().availableProcessors();
        private BooleanSupplier stop = () -> false;

        private Builder() {}

        /** By default there is none. */
        public Builder timeLimit(Duration limit) {
            timeLimit = Checks.timeLimit(limit);
            return this;
        }

        /** By default, all cores. */
        public Builder threads(int threads) {
            this.threads = Checks.threads(threads);
            return this;
        }

        /** Stops the count once this holds. It is asked often, from any thread. */
        public Builder stopWhen(BooleanSupplier stop) {
            this.stop = stop;
            return this;
        }

        public SubsetCounter build() {
            return new SubsetCounter(this);
        }
    }
}
