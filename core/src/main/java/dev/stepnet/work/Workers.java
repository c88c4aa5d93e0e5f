package dev.stepnet.work;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/** A pool of threads that share one stop. Closing it stops whatever still runs. */
public final class Workers implements AutoCloseable {
    private static final long TICK_MILLIS = 100;

    private final ExecutorService pool;
    private final BooleanSupplier stop;
    private final int threads;
    private volatile boolean closed;

    public Workers(int threads, BooleanSupplier stop) {
        this.threads = threads;
        this.stop = stop;
        this.pool = Executors.newFixedThreadPool(threads, job -> {
            Thread thread = new Thread(job, "stepnet-worker");
            thread.setDaemon(true);
            return thread;
        });
    }

    public Meter meter() {
        return new Meter(this::isStopped);
    }

    /** Whether the stop has come, the pool is closed, or a thread that waited for it was interrupted. */
    public boolean isStopped() {
        return closed || stop.getAsBoolean();
    }

    public <T> Future<T> submit(Callable<T> job) {
        return pool.submit(job);
    }

    /**
     * Runs a job for each index below the count, and returns the work of them all.
     *
     * @param jobs makes the job of one thread, which is given indices in no fixed order, from that thread's meter
     */
    public long forEach(int count, Function<Meter, IntConsumer> jobs, Runnable tick) {
        AtomicInteger next = new AtomicInteger();
        List<Future<Long>> running = Stream.generate(() -> submit(() -> {
                    Meter own = meter();
                    IntConsumer job = jobs.apply(own);
                    for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                        job.accept(i);
                    }
                    return own.used();
                }))
                .limit(Math.min(threads, count))
                .toList();
        return running.stream().mapToLong(thread -> await(thread, tick)).sum();
    }

    /** Waits for a job, running {@code tick} meanwhile. The job's own exception is thrown again as it was. */
    public <T> T await(Future<T> job, Runnable tick) {
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return job.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException e) {
                    tick.run();
                } catch (InterruptedException e) {
                    interrupted = true;
                    closed = true;
                } catch (ExecutionException e) {
                    if (e.getCause() instanceof Error error) {
                        throw error;
                    }
                    throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        pool.shutdownNow();
    }
}
