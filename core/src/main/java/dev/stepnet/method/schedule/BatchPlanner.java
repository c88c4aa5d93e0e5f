package dev.stepnet.method.schedule;

import dev.stepnet.method.tree.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Deals waiting tasks into the batches of a round. A batch ends at its budget and returns what it leaves as smaller
 * tasks. Budgets are short while tasks are scarce, which multiplies them quickly, and otherwise grow with the work
 * done, so that neither the overhead of a batch nor the wait for the last one is a large share of the run.
 */
public final class BatchPlanner {
    private static final int SHORT_TO_LONG = 20;
    private static final int MAX_TASKS = 512;

    /** A budget is at most this fraction of each slot's work so far. */
    private static final int PARTS = 2;

    /** Tasks to be run in order, for as long as the work lasts. */
    public record Batch(List<Task> tasks, long work) {}

    private final TaskQueue queue;
    private final long longest;
    private long done;
    private double recentWork;
    private double recentTasks;

    public BatchPlanner(TaskQueue queue, long batchWork) {
        this.queue = queue;
        longest = batchWork;
    }

    /** The work that the driver does alone, for a good network and the first tasks. */
    public static long warmUp(long batchWork) {
        return batchWork / 4;
    }

    /** The next round, or none. Rounds overlap, so that a slot that falls free finds a batch already queued. */
    public List<Batch> deal(int slots, int underWay) {
        int waiting = queue.size();
        boolean scarce = waiting < 2 * slots;
        int count = Math.min(waiting, (scarce ? slots : 2 * slots) - underWay);
        if (count <= 0 || 2 * underWay > 3 * slots) {
            return List.of();
        }
        long shortest = longest / SHORT_TO_LONG;
        long work = scarce ? shortest : Math.max(shortest, Math.min(longest, done / ((long) PARTS * slots)));
        // Twice the tasks that have lately filled such a budget, but no more than a fair share of those that wait.
        double enough = 2 * work * recentTasks / (recentWork + 1);
        int each = (int) Math.max(1, Math.min(enough, Math.min(MAX_TASKS, waiting / Math.max(count, slots))));
        List<Batch> round = Stream.generate(() -> new Batch(new ArrayList<>(), work))
                .limit(count)
                .toList();
        for (int i = 0; i < count * each; i++) {
            round.get(i % count).tasks.add(queue.take().task());
        }
        return round;
    }

    /** Takes back a batch of which so many tasks were begun, with the work that took and the tasks that they left. */
    public void collect(Batch batch, int begun, long work, List<Task> left) {
        for (int i = batch.tasks.size() - 1; i >= begun; i--) {
            queue.add(batch.tasks.get(i));
        }
        left.forEach(task -> queue.add(task));
        done += work;
        recentWork = 0.95 * recentWork + (double) work;
        recentTasks = 0.95 * recentTasks + begun;
    }
}
