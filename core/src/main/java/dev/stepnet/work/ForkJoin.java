package dev.stepnet.work;

import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Runs independent jobs on the workers, and counts all work in a way that does not depend on their number. */
public final class ForkJoin {
    private static final long LEAST_SHARE = 200_000;
    private static final int MAX_SHARES = 64;

    private final Workers workers;
    private final Meter meter;
    private final Runnable tick;

    /** The tick is run on the calling thread now and then. */
    public ForkJoin(Workers workers, Deadline deadline, Runnable tick) {
        this(workers, deadline::isReached, tick);
    }

    /** The same, with any condition on which the calling thread stops. */
    public ForkJoin(Workers workers, BooleanSupplier stop, Runnable tick) {
        this.workers = workers;
        this.tick = tick;
        meter = new Meter(() -> {
            tick.run();
            return stop.getAsBoolean();
        });
    }

    /** The calling thread's meter, which also counts the jobs that have finished. */
    public Meter meter() {
        return meter;
    }

    /** Runs a job for each index below the count. The price is about the work of them all. */
    public void forEach(int count, long price, ObjIntConsumer<Meter> job) {
        int shares = (int) Math.min(Math.min(count, MAX_SHARES), price / LEAST_SHARE);
        if (shares < 2) {
            IntStream.range(0, count).forEach(i -> job.accept(meter, i));
            return;
        }
        meter.spend(workers.forEach(
                shares,
                own -> share -> {
                    for (long i = (long) count * share / shares; i < count * (share + 1L) / shares; i++) {
                        job.accept(own, (int) i);
                    }
                },
                tick));
    }
}
