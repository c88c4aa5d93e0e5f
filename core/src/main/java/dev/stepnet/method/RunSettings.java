package dev.stepnet.method;

import dev.stepnet.objective.Bounds;
import dev.stepnet.work.Deadline;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a fit is run, which has no bearing on what is optimal.
 *
 * @param gap the relative gap that is good enough
 * @param listener hears of each better network, and otherwise of the bounds now and then
 * @param notices hears sentences for the user
 */
public record RunSettings(
        double gap,
        int threads,
        Deadline deadline,
        Consumer<Bounds> listener,
        @Nullable Cluster cluster,
        Consumer<String> notices) {
    /** A run on this machine that tells nobody anything. */
    public static RunSettings quiet(double gap, int threads, Deadline deadline) {
        return new RunSettings(gap, threads, deadline, bounds -> {}, null, notice -> {});
    }

    public RunSettings withoutCluster() {
        return new RunSettings(gap, threads, deadline, listener, null, notices);
    }

    public RunSettings withListener(Consumer<Bounds> next) {
        return new RunSettings(gap, threads, deadline, next, cluster, notices);
    }
}
