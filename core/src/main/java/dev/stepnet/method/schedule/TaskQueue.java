package dev.stepnet.method.schedule;

import dev.stepnet.method.tree.Task;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/**
 * The tasks that wait. The one with the least bound goes first, which is what raises the global bound. Once they grow
 * many, the newest goes first instead: a depth-first order adds only so many tasks as the tree is deep.
 */
public final class TaskQueue {
    private static final int MAX_TASKS = 20_000;
    private static final long MAX_BYTES = 128L << 20;

    private record Entry(KeptNode kept, long arrival) {}

    private final TreeSet<Entry> byBound = new TreeSet<>(
            Comparator.comparingDouble((Entry entry) -> entry.kept.task().lower())
                    .thenComparingLong(entry -> -entry.arrival));
    private final TreeSet<Entry> byArrival = new TreeSet<>(Comparator.comparingLong(Entry::arrival));
    private long arrivals;
    private long bytes;

    public void add(Task task) {
        add(KeptNode.gone(task, 0));
    }

    /** Beyond twice the size at which the order changes, nodes are left out. */
    void add(KeptNode kept) {
        Entry entry =
                new Entry(bytes + kept.bytes() <= 2 * MAX_BYTES ? kept : KeptNode.gone(kept.task(), 0), arrivals++);
        bytes += entry.kept.bytes();
        byBound.add(entry);
        byArrival.add(entry);
    }

    KeptNode take() {
        return remove(byBound.size() > MAX_TASKS || bytes > MAX_BYTES ? byArrival.last() : byBound.first()).kept;
    }

    /** Drops the tasks whose bound reaches a cutoff, and returns the least such bound. */
    double dropFrom(double cutoff) {
        double least = Double.POSITIVE_INFINITY;
        while (!isEmpty() && byBound.last().kept.task().lower() >= cutoff) {
            least = remove(byBound.last()).kept.task().lower();
        }
        return least;
    }

    private Entry remove(Entry entry) {
        byBound.remove(entry);
        byArrival.remove(entry);
        bytes -= entry.kept.bytes();
        return entry;
    }

    /** The waiting tasks, oldest first. */
    List<KeptNode> entries() {
        return byArrival.stream().map(Entry::kept).toList();
    }

    int size() {
        return byBound.size();
    }

    boolean isEmpty() {
        return byBound.isEmpty();
    }

    double lower() {
        return isEmpty()
                ? Double.POSITIVE_INFINITY
                : byBound.first().kept.task().lower();
    }
}
