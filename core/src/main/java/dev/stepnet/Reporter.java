package dev.stepnet;

import dev.stepnet.work.Deadline;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Tells one run's listener of each better network, and of other news at intervals. */
final class Reporter {
    static final Duration INTERVAL = Duration.ofMillis(200);

    private final Deadline deadline;
    private final Consumer<Progress> listener;
    private @Nullable BigFraction best;
    private Duration reported = Duration.ZERO;

    Reporter(Deadline deadline, Consumer<Progress> listener) {
        this.deadline = deadline;
        this.listener = listener;
    }

    void report(BigFraction objective, BigFraction lower, long nodes) {
        Duration now = deadline.elapsed();
        boolean improved = !objective.equals(best);
        if (improved || now.minus(reported).compareTo(INTERVAL) >= 0) {
            best = objective;
            reported = now;
            listener.accept(new Progress(objective, lower, nodes, now, improved));
        }
    }
}
