package dev.stepnet.inference;

import dev.stepnet.data.Dataset;
import dev.stepnet.method.RunSettings;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Termination;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import dev.stepnet.work.Workers;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Works on one drawn table after another, several at a time. The tables are drawn in one order, and the calling thread takes
 * their results in that order, so the outcome does not depend on the threads.
 */
public final class Replicates {
    /** About the most cells in the tables that are under way. Larger tables share the threads within each refit instead. */
    private static final long MOST_CELLS = 4_000_000;

    private final ModelClass modelClass;
    private final double gap;
    private final int abreast;
    private final int threadsEach;
    private final Deadline deadline;

    public Replicates(ModelClass modelClass, int rows, double gap, int threads, Deadline deadline) {
        this.modelClass = modelClass;
        this.gap = gap;
        this.deadline = deadline;
        abreast = (int) Math.max(
                1,
                Math.min(threads, MOST_CELLS / rows / (modelClass.columnsRead().size() + 2)));
        threadsEach = threads / abreast;
    }

    /**
     * Runs a job on up to so many tables, and passes each result on for as long as the taker accepts.
     *
     * @return {@link Termination#EXHAUSTED} unless the deadline or the heap ended it
     */
    public <T> Termination run(
            int count, Supplier<Dataset> tables, BiFunction<Problem, RunSettings, T> job, Predicate<T> taker) {
        Sequence<T> sequence = new Sequence<>(tables, job, taker);
        Termination end = Termination.EXHAUSTED;
        try (Workers workers = new Workers(abreast, deadline::isReached)) {
            // Results are taken at the ticks. Waking the caller for each would cost as much as a short refit.
            workers.forEach(count, meter -> index -> sequence.work(workers), sequence::take);
        } catch (Stopped e) {
            end = Termination.DEADLINE;
        } catch (OutOfMemoryError e) {
            end = Termination.OUT_OF_MEMORY;
        }
        sequence.take();
        return sequence.refused ? Termination.EXHAUSTED : end;
    }

    private final class Sequence<T> {
        private final Supplier<Dataset> tables;
        private final BiFunction<Problem, RunSettings, T> job;
        private final Predicate<T> taker;
        private final Map<Integer, T> results = new ConcurrentHashMap<>();
        private int drawn;
        private int taken;
        private volatile boolean refused;

        Sequence(Supplier<Dataset> tables, BiFunction<Problem, RunSettings, T> job, Predicate<T> taker) {
            this.tables = tables;
            this.job = job;
            this.taker = taker;
        }

        void work(Workers workers) {
            Deadline own = new Deadline(null, () -> refused || workers.isStopped());
            Meter meter = new Meter(own::isReached);
            meter.poll();
            int index;
            Dataset table;
            synchronized (this) {
                index = drawn++;
                table = tables.get();
            }
            results.put(
                    index, job.apply(Problem.of(table, modelClass, meter), RunSettings.quiet(gap, threadsEach, own)));
        }

        void take() {
            while (!refused && results.containsKey(taken)) {
                refused = !taker.test(Objects.requireNonNull(results.remove(taken++)));
            }
        }
    }
}
