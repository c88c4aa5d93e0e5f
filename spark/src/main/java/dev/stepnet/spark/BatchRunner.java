package dev.stepnet.spark;

import java.io.Serializable;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Function1;
import scala.collection.Iterator;

/** Runs a partition's one batch on an executor, and ends early if Spark cancels it. */
final class BatchRunner implements Function1<Iterator<byte[]>, byte[]>, Serializable {
    private static final long serialVersionUID = 1;

    private final Broadcast<SharedProblem> problem;

    BatchRunner(Broadcast<SharedProblem> problem) {
        this.problem = problem;
    }

    @Override
    public byte[] apply(Iterator<byte[]> partition) {
        return problem.value().worker().run(partition.next(), TaskContext.get()::isInterrupted);
    }
}
