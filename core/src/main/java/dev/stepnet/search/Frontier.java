package dev.stepnet.search;

import java.util.Comparator;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that wait. The one with the least bound goes first, which is what raises the global bound. Once they grow
 * many, the newest goes first instead: a depth-first order adds only so many tasks as the tree is deep.
 */
final class Frontier {
    private static final int MAX_TASKS = 20_000;
    private static final long MAX_BYTES = 128L << 20;

    /**
     * A waiting task.
     *
     * @param node saves replaying the task's cuts; left out when memory is short
     */
    record Entry(Task task, @Nullable Node node, long bytes, long arrival) {}

    private final TreeSet<Entry> byBound = new TreeSet<>(
            Comparator.comparingDouble((Entry entry) -> entry.task.lower()).thenComparingLong(entry -> -entry.arrival));
    private final TreeSet<Entry> byArrival = new TreeSet<>(Comparator.comparingLong(Entry::arrival));
    private long arrivals;
    private long bytes;

    void add(Task task, @Nullable Node node) {
        long size = node == null ? 0 : node.bytes();
        Entry entry = bytes + size <= 2 * MAX_BYTES
                ? new Entry(task, node, size, arrivals++)
                : new Entry(task, null, 0, arrivals++);
        bytes += entry.bytes;
        byBound.add(entry);
        byArrival.add(entry);
    }

    Entry take() {
        Entry entry = byBound.size() > MAX_TASKS || bytes > MAX_BYTES ? byArrival.last() : byBound.first();
        byBound.remove(entry);
        byArrival.remove(entry);
        bytes -= entry.bytes;
        return entry;
    }

    boolean isEmpty() {
        return byBound.isEmpty();
    }

    double lower() {
        return isEmpty() ? Double.POSITIVE_INFINITY : byBound.first().task.lower();
    }
}
