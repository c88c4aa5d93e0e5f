package dev.stepnet.spark;

import dev.stepnet.Trainer;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Moves a trainer's search to Spark. The proof and its optimum are those of threads, and checkpoints move both ways;
 * among networks that tie, runs may choose differently.
 *
 * <pre>{@code
 * Fit fit = SparkSearch.on(context, Trainer.builder().layers(3).noTimeLimit()).build().fit(data);
 * }</pre>
 */
public final class SparkSearch {
    private SparkSearch() {}

    /**
     * Makes each fit run its tasks in a context, which stays the caller's: a fit cancels only its own jobs, and never
     * stops the context. If Spark gives up on a job, the fit saves its checkpoint and throws a {@link
     * dev.stepnet.data.BadInputException} with Spark's reason.
     *
     * @return the same builder
     */
    public static Trainer.Builder on(JavaSparkContext context, Trainer.Builder trainer) {
        return trainer.cluster(() -> new SparkCluster(context, SparkCluster.batchWork(context.getConf()), () -> {}));
    }
}
