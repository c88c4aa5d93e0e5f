package dev.stepnet.method.schedule;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.tree.Node;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that wait. The one with the least bound goes first, which is what raises the global bound. Once they grow
 * many, the newest goes first instead: a depth-first order adds only so many tasks as the tree is deep.
 */
final class TaskQueue {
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

    /** Writes the waiting tasks, and then some more. The sizes of their nodes go too, as the order depends on them. */
    void save(Encoder out, List<Task> more) {
        TaskCodec codec = new TaskCodec();
        out.whole((long) size() + more.size());
        for (Entry entry : byArrival) {
            codec.write(out, entry.task);
            out.whole(entry.bytes);
        }
        for (Task task : more) {
            codec.write(out, task);
            out.whole(0);
        }
    }

    void restore(Decoder in, Supplier<Tree> tree) {
        TaskCodec codec = new TaskCodec();
        for (int left = in.count(); left > 0; left--) {
            add(new Entry(codec.read(in, tree.get()), null, in.whole(), arrivals++));
        }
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
