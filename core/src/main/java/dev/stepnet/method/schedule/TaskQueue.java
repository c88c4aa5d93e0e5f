package dev.stepnet.method.schedule;

import dev.stepnet.method.tree.Node;
import dev.stepnet.method.tree.Task;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that wait. The one with the least bound goes first, which is what raises the global bound. Once they grow
 * many, the newest goes first instead: a depth-first order adds only so many tasks as the tree is deep.
 */
public final class TaskQueue {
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

    public void add(Task task, @Nullable Node node) {
        long size = node == null ? 0 : node.bytes();
        add(
                bytes + size <= 2 * MAX_BYTES
                        ? new Entry(task, node, size, arrivals++)
                        : new Entry(task, null, 0, arrivals++));
    }

    private void add(Entry entry) {
        bytes += entry.bytes;
        byBound.add(entry);
        byArrival.add(entry);
    }

    Entry take() {
        return remove(byBound.size() > MAX_TASKS || bytes > MAX_BYTES ? byArrival.last() : byBound.first());
    }

    /** Drops the tasks whose bound reaches a cutoff, and returns the least such bound. */
    double dropFrom(double cutoff) {
        double least = Double.POSITIVE_INFINITY;
        while (!isEmpty() && byBound.last().task.lower() >= cutoff) {
            least = remove(byBound.last()).task.lower();
        }
        return least;
    }

    private Entry remove(Entry entry) {
        byBound.remove(entry);
        byArrival.remove(entry);
        bytes -= entry.bytes;
        return entry;
    }

    /** The waiting tasks, oldest first. */
    List<Entry> entries() {
        return List.copyOf(byArrival);
    }

    /** Adds a saved task with the size that its node had, as the order of work depends on that. */
    void restore(Task task, long size) {
        add(new Entry(task, null, size, arrivals++));
    }

    int size() {
        return byBound.size();
    }

    boolean isEmpty() {
        return byBound.isEmpty();
    }

    double lower() {
        return isEmpty() ? Double.POSITIVE_INFINITY : byBound.first().task.lower();
    }
}
