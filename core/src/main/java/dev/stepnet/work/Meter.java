package dev.stepnet.work;

import java.util.function.BooleanSupplier;

/**
 * Counts one thread's work, and is the place where that thread notices a stop.
 *
 * <p>A unit is roughly a nanosecond, but is counted and never timed: budgets in units give the same result on every
 * machine.
 */
public final class Meter {
    /** The cost of one operation on a short {@code BigInteger}. */
    public static final int BIG = 40;

    private static final long POLL_EVERY = 200_000;

    private final BooleanSupplier stop;
    private final long limit;
    private long used;
    private long untilPoll = POLL_EVERY;

    public Meter(BooleanSupplier stop) {
        this(stop, Long.MAX_VALUE);
    }

    private Meter(BooleanSupplier stop, long limit) {
        this.stop = stop;
        this.limit = limit;
    }

    public static Meter unlimited() {
        return new Meter(() -> false);
    }

    /** A meter that obeys the same stop and limit, and also stops after about so much work. */
    public Meter limitedTo(long work) {
        return new Meter(stop, Math.min(work, limit - used));
    }

    /** A meter that obeys the same stop, for cached work: whether it is done here depends on other threads. */
    public Meter uncounted() {
        return new Meter(stop);
    }

    /** Counts work, and throws {@link Stopped} if it is time to stop. */
    public void spend(long units) {
        used += units;
        untilPoll -= units;
        if (untilPoll <= 0) {
            poll();
        }
    }

    /** Throws {@link Stopped} if it is time to stop. */
    public void poll() {
        untilPoll = POLL_EVERY;
        if (used > limit || stop.getAsBoolean()) {
            throw new Stopped();
        }
    }

    public long used() {
        return used;
    }
}
