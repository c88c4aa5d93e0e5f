package dev.stepnet.bench.proofs;

import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.schedule.RemoteWorker;
import dev.stepnet.method.schedule.RemoteWorker.Visit;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A whole search tree, with the work of each node.
 *
 * @param seconds what one thread needs for all of it
 */
record Recording(List<Visit> roots, long nodes, long work, double seconds) {
    /** Walks the tree of a problem whose least loss is known. */
    static Recording of(Trainer.Builder trainer, Dataset data, long optimum) {
        Listener listener = new Listener();
        trainer.cluster(() -> listener)
                .stopWhen(() -> listener.problem != null)
                .build()
                .fit(data);
        RemoteWorker worker =
                new RemoteWorker(Objects.requireNonNull(listener.problem, "the problem is too small to record"));
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        List<Visit> roots = worker.record(BigFraction.of(optimum));
        long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        // The recording made each cut twice, and a search makes it once.
        double work = (double) sum(roots, Visit::work);
        return of(roots, nanos / 1e9 * work / (work + (double) sum(roots, Visit::cutting)));
    }

    static Recording of(List<Visit> roots, double seconds) {
        return new Recording(roots, sum(roots, visit -> 1), sum(roots, Visit::work), seconds);
    }

    /** The seconds of the costliest path from a root to a leaf. No number of workers can finish sooner. */
    double longestChain() {
        return seconds * (double) chain(roots) / (double) work;
    }

    private static long chain(List<Visit> visits) {
        return visits.stream()
                .mapToLong(visit -> visit.work() + chain(visit.left()))
                .max()
                .orElse(0);
    }

    private static long sum(List<Visit> visits, ToLongFunction<Visit> value) {
        return visits.stream()
                .mapToLong(visit -> value.applyAsLong(visit) + sum(visit.left(), value))
                .sum();
    }

    /**
     * A proof of about so many seconds. Longer proofs have more nodes rather than slower ones, so this hangs copies of
     * the tree below further levels of average nodes.
     */
    Recording scaledTo(double wanted) {
        long copies = Math.max(1, Math.round(wanted / seconds));
        return new Recording(copies(copies), nodes * copies, work * copies, seconds * (double) copies);
    }

    private List<Visit> copies(long count) {
        return count == 1
                ? roots
                : List.of(
                        new Visit(0, work / nodes, work / nodes, copies(count / 2)),
                        new Visit(0, work / nodes, work / nodes, copies(count - count / 2)));
    }

    /** A cluster that only takes note of the problem. */
    private static final class Listener implements Cluster {
        private volatile byte @Nullable [] problem;

        @Override
        public void share(byte[] bytes) {
            problem = bytes;
        }

        @Override
        public int slots() {
            return 1;
        }

        @Override
        public long batchWork() {
            return 1;
        }

        @Override
        public void start(List<byte[]> batches) {}

        @Override
        public List<byte[]> replies() {
            return List.of();
        }

        @Override
        public void close() {}
    }
}
