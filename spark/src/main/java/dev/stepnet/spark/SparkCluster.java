package dev.stepnet.spark;

import dev.stepnet.data.BadInputException;
import dev.stepnet.method.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/** Each round is one Spark job, with a batch for each partition. Spark places the batches, and retries lost ones. */
final class SparkCluster implements Cluster {
    static final String BATCH_MILLIS = "spark.stepnet.batchMillis";

    /** A unit of counted work is roughly a nanosecond. */
    private static final long WORK_PER_MILLI = 1_000_000;

    private final JavaSparkContext context;
    private final long batchWork;
    private final Runnable afterwards;
    private final List<JavaFutureAction<Void>> jobs = new ArrayList<>();

    /**
     * Unlike a collect, an accumulator hands over each partition's result as it comes. Within an action Spark adds it
     * just once, however often the task is tried. It has no name, which keeps it out of Spark's event log.
     */
    private final CollectionAccumulator<byte[]> replies;

    private @Nullable Broadcast<SharedProblem> problem;

    SparkCluster(JavaSparkContext context, long batchWork, Runnable afterwards) {
        this.context = context;
        this.batchWork = batchWork;
        this.afterwards = afterwards;
        this.replies = context.sc().collectionAccumulator();
    }

    static long batchWork(SparkConf conf) {
        String millis = conf.get(BATCH_MILLIS, String.valueOf(BATCH_WORK / WORK_PER_MILLI))
                .strip();
        if (!millis.matches("[1-9][0-9]{0,6}")) {
            throw new BadInputException(
                    BATCH_MILLIS + " must be a whole number from 1 to 9999999, not '" + millis + "'");
        }
        return Long.parseLong(millis) * WORK_PER_MILLI;
    }

    /** Calls Spark, which throws checked exceptions without declaring them. */
    static <T> T ask(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            Throwable failure = e instanceof ExecutionException ? Objects.requireNonNullElse(e.getCause(), e) : e;
            String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
            throw new BadInputException(
                    "Spark could not run the search: "
                            + reason.lines().findFirst().orElse("") + ". See Spark's log",
                    e);
        }
    }

    @Override
    public void share(byte[] bytes) {
        problem = ask(() -> context.broadcast(new SharedProblem(bytes)));
    }

    @Override
    public int slots() {
        return ask(context::defaultParallelism);
    }

    @Override
    public long batchWork() {
        return batchWork;
    }

    @Override
    public void start(List<byte[]> batches) {
        BatchRunner runner = new BatchRunner(Objects.requireNonNull(problem), replies);
        jobs.add(ask(() -> context.parallelize(batches, batches.size()).foreachAsync(runner)));
    }

    @Override
    public List<byte[]> replies() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
        for (JavaFutureAction<Void> job : jobs.stream().filter(Future::isDone).toList()) {
            // Getting the value of a failed job throws its reason.
            ask(job::get);
            jobs.remove(job);
        }
        // The accumulator merges under its own lock.
        synchronized (replies) {
            List<byte[]> arrived = replies.value();
            replies.reset();
            return arrived;
        }
    }

    @Override
    public void close() {
        try {
            if (!context.sc().isStopped()) {
                jobs.forEach(job -> job.cancel(true));
                if (problem != null) {
                    // Not destroy: a job that is cancelled just as it starts would then log an error.
                    problem.unpersist();
                }
            }
        } catch (RuntimeException e) {
            // Ctrl-C stops the context at any moment, which ends its jobs too and must not cost the result.
            if (!context.sc().isStopped()) {
                throw e;
            }
        } finally {
            afterwards.run();
        }
    }
}
