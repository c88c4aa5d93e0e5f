package dev.stepnet.spark;

import dev.stepnet.data.BadInputException;
import dev.stepnet.method.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.spark.FutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Each round is one Spark job, with a batch for each partition. Spark places the batches, and retries lost ones. */
final class SparkCluster implements Cluster {
    static final String BATCH_MILLIS = "spark.stepnet.batchMillis";

    /** A unit of counted work is roughly a nanosecond. */
    private static final long WORK_PER_MILLI = 1_000_000;

    private final JavaSparkContext context;
    private final long batchWork;
    private final Runnable afterwards;
    private final List<FutureAction<BoxedUnit>> jobs = new ArrayList<>();
    private final BlockingQueue<byte[]> replies = new LinkedBlockingQueue<>();
    private @Nullable Broadcast<SharedProblem> problem;

    SparkCluster(JavaSparkContext context, long batchWork, Runnable afterwards) {
        this.context = context;
        this.batchWork = batchWork;
        this.afterwards = afterwards;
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
            String reason = Objects.requireNonNullElse(e.getMessage(), e.toString());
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

    /** Unlike a collect, this hands over each partition's result as it comes. */
    @Override
    public void start(List<byte[]> batches) {
        List<Object> partitions = IntStream.range(0, batches.size())
                .<Object>mapToObj(Integer::valueOf)
                .toList();
        BatchRunner runner = new BatchRunner(Objects.requireNonNull(problem));
        jobs.add(ask(() -> context.sc()
                .submitJob(
                        context.parallelize(batches, batches.size()).rdd(),
                        runner,
                        CollectionConverters.asScala(partitions).toList(),
                        (partition, reply) -> {
                            replies.add(reply);
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT)));
    }

    @Override
    public List<byte[]> replies() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
        // Getting the value of a failed job throws its reason.
        jobs.removeIf(job -> job.isCompleted() && ask(() -> job.value().get().get()) != null);
        List<byte[]> arrived = new ArrayList<>();
        replies.drainTo(arrived);
        return arrived;
    }

    @Override
    public void close() {
        try {
            if (!context.sc().isStopped()) {
                jobs.forEach(FutureAction::cancel);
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
