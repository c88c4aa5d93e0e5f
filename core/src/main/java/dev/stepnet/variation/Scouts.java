package dev.stepnet.variation;

import dev.stepnet.work.Meter;
import dev.stepnet.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Heuristic pricing: many ascents, most of them from the halfspaces in use. Those all correlate equally with the duals,
 * so any gain on one of them is a new column. Each ascent has its own seed, so the threads do not affect the result.
 */
final class Scouts {
    /** One start in this many is anywhere. */
    private static final int FRESH_EVERY = 5;

    private final Domain domain;
    private final Workers workers;
    private final int threads;
    private final Meter meter;
    private final Random random = new Random(0);
    private int cursor;

    Scouts(Domain domain, Workers workers, int threads, Meter meter) {
        this.domain = domain;
        this.workers = workers;
        this.threads = threads;
        this.meter = meter;
    }

    /**
     * Halfspaces whose absolute correlation with the duals is above a threshold.
     *
     * @param passes how often to try each start before giving up; after the first time it is shaken
     */
    List<Halfspace> find(double[] duals, double threshold, List<Halfspace> starts, int passes) {
        Set<Halfspace> found = new LinkedHashSet<>();
        int pass = 16 + starts.size() * FRESH_EVERY / (FRESH_EVERY - 1);
        // Where an ascent takes long, the master should hear of its result before many more repeat it.
        int batch = (int) Math.max(8, Math.min(Math.min(pass, 64), 2_000_000L / domain.size / domain.columns.length));
        for (int tried = 0;
                domain.size > 1 && tried < (found.isEmpty() ? passes * pass : pass) && found.size() < batch / 2;
                tried += batch) {
            found.addAll(climb(duals, threshold, starts, batch, tried >= pass));
        }
        return List.copyOf(found);
    }

    private List<Halfspace> climb(double[] duals, double threshold, List<Halfspace> starts, int count, boolean shaken) {
        long[] seeds = new long[count];
        @Nullable Halfspace[] climbers = new Halfspace[count];
        for (int i = 0; i < count; i++) {
            seeds[i] = random.nextLong();
            if (i % FRESH_EVERY != 0 && !starts.isEmpty()) {
                cursor = (cursor + 1) % starts.size();
                climbers[i] = starts.get(cursor);
            }
        }
        AtomicInteger next = new AtomicInteger();
        List<Future<Long>> jobs = new ArrayList<>();
        while (jobs.size() < Math.min(threads, count)) {
            jobs.add(workers.submit(() -> {
                Meter own = workers.meter();
                Ascent ascent = new Ascent(domain, duals, own);
                for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                    climbers[i] = ascent.climb(climbers[i], shaken, threshold, seeds[i]);
                }
                return own.used();
            }));
        }
        meter.spend(jobs.stream().mapToLong(job -> workers.await(job, () -> {})).sum());
        return Arrays.stream(climbers).filter(Objects::nonNull).toList();
    }
}
