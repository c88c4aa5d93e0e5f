package dev.stepnet.method.neuron;

import dev.stepnet.exact.Fractions;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Subproblem;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Searches the nodes of one neuron depth first. Work on a task always starts from the task alone, so it goes alike
 * wherever the task has been.
 */
public abstract class NeuronRunner<N extends NeuronRunner.Waiting> implements TaskRunner {
    /** A node that has not been bounded yet. */
    public interface Waiting {
        /** What is known of it from its parent. */
        long lower();

        Task task();
    }

    private record Left(Task task) implements Subproblem {
        @Override
        public long bytes() {
            return BYTES_PER_NOTE * task.memo().length;
        }
    }

    /** Memos are held, saved and sent, so they weigh more on the queue than their bytes. */
    private static final long BYTES_PER_NOTE = 64;

    protected final LabelledPoints points;
    private final Workspace workspace;
    private final List<N> stack = new ArrayList<>();
    private Cutoff cutoff;
    private long limit;
    private long record;
    private long floorInUnits = Long.MAX_VALUE;
    private @Nullable BigFraction floor;
    private SubtreeResult.@Nullable Found best;

    protected NeuronRunner(LabelledPoints points, Cutoff cutoff, Workspace workspace) {
        this.points = points;
        this.workspace = workspace;
        this.cutoff = cutoff;
        limit = inUnits(cutoff.value());
        record = inUnits(cutoff.incumbent());
    }

    private long inUnits(BigFraction loss) {
        return (long) Math.ceil(Fractions.roundUp(loss.divide(points.unit())));
    }

    protected abstract N read(Task task);

    /** Bounds a node, and returns what is left of it, the part to begin with last. The rest was discarded or given up. */
    protected abstract List<N> visit(N node);

    @Override
    public final void run(Task task, @Nullable Subproblem kept, long work) {
        meter().poll();
        long until = meter().used() + work;
        stack.add(read(task));
        do {
            N node = stack.remove(stack.size() - 1);
            try {
                if (!discards(node.lower())) {
                    stack.addAll(visit(node));
                    workspace.nodes++;
                }
            } catch (Stopped e) {
                stack.add(node);
                return;
            }
        } while (!stack.isEmpty() && meter().used() < until && !workspace.overflowed);
    }

    @Override
    public final void runRebuilt(Task task, long work) {
        run(task, null, work);
    }

    @Override
    public final long replayWork() {
        return 0;
    }

    protected final Meter meter() {
        return workspace.meter;
    }

    /** The least bound that discards. */
    protected final long limit() {
        return limit;
    }

    /** Discards some neurons if their bound is high enough, and tells whether it is. */
    protected final boolean discards(long lower) {
        floorInUnits = lower >= limit ? Math.min(floorInUnits, lower) : floorInUnits;
        return lower >= limit;
    }

    /** The same for a bound in the data's units. */
    protected final boolean discards(BigFraction lower) {
        boolean enough = lower.compareTo(cutoff.value()) >= 0;
        floor = enough ? DepthFirstWorker.least(floor, lower) : floor;
        return enough;
    }

    /** Gives up neurons that can be neither discarded nor divided. Their bound still holds. */
    protected final void giveUp(long lower) {
        workspace.overflowed = true;
        floorInUnits = Math.min(floorInUnits, lower);
    }

    /** Whether a neuron that seems to lose this much is worth scoring. */
    protected final boolean isPromising(long errors) {
        return errors < record;
    }

    /** Scores a neuron on (1, the columns' integers), and keeps it if it is the best so far. */
    protected final void offer(BigFraction[] neuron) {
        SubtreeResult.Found found = points.score(neuron, meter());
        if (found.loss().compareTo(cutoff.incumbent()) < 0) {
            best = found;
            cutoff = cutoff.at(found.loss());
            limit = inUnits(cutoff.value());
            record = inUnits(cutoff.incumbent());
        }
    }

    @Override
    public final @Nullable BigFraction floor() {
        return DepthFirstWorker.least(
                floor, floorInUnits == Long.MAX_VALUE ? null : points.unit().multiply(floorInUnits));
    }

    @Override
    public final SubtreeResult.@Nullable Found best() {
        return best;
    }

    @Override
    public final List<? extends Subproblem> waiting() {
        return stack.stream().map(node -> new Left(node.task())).toList();
    }
}
