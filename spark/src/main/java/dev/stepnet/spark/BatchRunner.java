package dev.stepnet.spark;

import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CollectionAccumulator;

/** Runs a batch on an executor, and ends early if Spark cancels it. */
final class BatchRunner implements VoidFunction<byte[]> {
    private static final long serialVersionUID = 2;

    private final Broadcast<SharedProblem> problem;
    private final CollectionAccumulator<byte[]> replies;

    BatchRunner(Broadcast<SharedProblem> problem, CollectionAccumulator<byte[]> replies) {
        this.problem = problem;
        this.replies = replies;
    }

    @Override
    public void call(byte[] batch) {
        replies.add(problem.value().worker().run(batch, TaskContext.get()::isInterrupted));
    }
}
