package dev.stepnet.work;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** When a run must stop: at its time limit, on the caller's word, or when the thread that began it is interrupted. */
public final class Deadline {
    private static final long NEVER = Long.MAX_VALUE;

    private final long start = System.nanoTime();
    private final Thread owner = Thread.currentThread();
    private final long limit;
    private final BooleanSupplier cancel;
    private volatile long cancelledAt = NEVER;

    public Deadline(@Nullable Duration limit, BooleanSupplier cancel) {
        this.limit = limit == null || limit.compareTo(Duration.ofNanos(NEVER)) >= 0 ? NEVER : limit.toNanos();
        this.cancel = cancel;
    }

    public boolean isReached() {
        return isPassedBy(Duration.ZERO);
    }

    /** Whether the stop came at least this long ago. */
    public boolean isPassedBy(Duration grace) {
        long now = System.nanoTime() - start;
        if (cancelledAt == NEVER && (owner.isInterrupted() || cancel.getAsBoolean())) {
            cancelledAt = now;
        }
        return now - grace.toNanos() >= Math.min(limit, cancelledAt);
    }

    /** How long ago the stop came, or zero. */
    public Duration overrun() {
        return isReached() ? Duration.ofNanos(System.nanoTime() - start - Math.min(limit, cancelledAt)) : Duration.ZERO;
    }

    /** Whether the caller stopped the run before the time limit did. */
    public boolean isCancelled() {
        return isReached() && cancelledAt < limit;
    }

    public Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
