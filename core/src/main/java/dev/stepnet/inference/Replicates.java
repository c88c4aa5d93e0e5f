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
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Works on one drawn table after another, several at a time. The tables are drawn, and their results taken, in one order
 * on the calling thread, so the outcome does not depend on the threads.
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
        try (Workers workers = new Workers(abreast, deadline::isReached)) {
            Queue<Future<T>> waiting = new ArrayDeque<>();
            for (int drawn = 0, taken = 0; taken < count; taken++) {
                for (; drawn < count && waiting.size() < 2 * abreast; drawn++) {
                    Dataset table = tables.get();
                    waiting.add(workers.submit(() -> work(table, job)));
                }
                if (deadline.isReached()) {
                    return Termination.DEADLINE;
                }
                if (!taker.test(workers.await(waiting.remove(), () -> {}))) {
                    break;
                }
            }
            return Termination.EXHAUSTED;
        } catch (Stopped e) {
            return Termination.DEADLINE;
        } catch (OutOfMemoryError e) {
            return Termination.OUT_OF_MEMORY;
        }
    }

    private <T> T work(Dataset table, BiFunction<Problem, RunSettings, T> job) {
        // Made on the worker's thread, this also notices the interrupt by which closing the workers ends it.
        Deadline own = new Deadline(null, deadline::isReached);
        return job.apply(
                Problem.of(table, modelClass, new Meter(own::isReached)), RunSettings.quiet(gap, threadsEach, own));
    }
}
