package dev.stepnet.method.schedule;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.exact.Fractions;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Raises the bound of a long search by searching everything again under a lower cutoff, which is far quicker. Each such
 * <i>pass</i> proves the floor of what it discarded. The cutoffs, or <i>rungs</i>, rise so that each pass takes about thrice
 * the work of the last.
 */
final class Ladder {
    private static final double GROWTH = 3;

    /** The work grows fastest near the optimum, so a rung closes at most this share of the gap. */
    private static final double MAX_SHARE = 1.0 / 3;

    private final SearchState state;

    /** The pass's tasks, the next one last. */
    private final List<KeptNode> waiting = new ArrayList<>();

    private int underWay;

    /** Null between passes. */
    private @Nullable BigFraction rung;

    private @Nullable BigFraction floor;

    /** The share of the gap that the next rung closes, or that this one does. */
    private double share = MAX_SHARE;

    private long work;
    private long lastWork;

    Ladder(SearchState state) {
        this.state = state;
    }

    /** Whether it has a task to hand out, for which it may begin a pass or drop one that the search has overtaken. */
    boolean hasTask(BigFraction lower) {
        BigFraction upper = state.cutoff().value();
        if (rung != null && (rung.compareTo(lower) <= 0 || rung.compareTo(upper) >= 0)) {
            floor = BigFraction.ZERO;
            waiting.clear();
            endIfDone();
        }
        if (rung == null && lower.compareTo(upper) < 0) {
            rung = lower.add(upper.subtract(lower).multiply(BigFraction.from((float) share)));
            Objects.requireNonNull(state.tree).rootTasks().forEach(task -> waiting.add(KeptNode.gone(task, 0)));
        }
        return !waiting.isEmpty();
    }

    KeptNode take() {
        underWay++;
        return waiting.remove(waiting.size() - 1);
    }

    Cutoff cutoff() {
        return new Cutoff(Objects.requireNonNull(rung), Tolerance.NONE);
    }

    /** Takes in what became of a task. */
    void merge(@Nullable BigFraction discarded, List<KeptNode> left, long used) {
        underWay--;
        work += used;
        floor = DepthFirstWorker.least(floor, discarded);
        if (floor == null || floor.signum() > 0) {
            waiting.addAll(left);
        } else {
            waiting.clear();
        }
        endIfDone();
    }

    /** Once nothing is left, every network is covered by the floor. */
    private void endIfDone() {
        if (underWay > 0 || !waiting.isEmpty()) {
            return;
        }
        if (floor != null && floor.signum() > 0) {
            state.prove(Fractions.min(floor, state.incumbent().loss()));
            double growth = lastWork == 0 ? 1 : Math.max(1, (double) work / (double) lastWork);
            double stretch = StrictMath.log(GROWTH) / StrictMath.log(growth + 1e-9);
            share = Math.min(MAX_SHARE, Math.max(1e-3, share / (1 - share) * Math.min(2, stretch)));
            lastWork = work;
        }
        rung = null;
        floor = null;
        work = 0;
    }

    /** Writes the pass. The tasks under way are written last, in order. */
    void save(Encoder out, List<Task> running) {
        out.optional(rung, out::fraction);
        out.optional(floor, out::fraction);
        out.real(share);
        out.whole(work);
        out.whole(lastWork);
        TaskCodec.writeAll(out, waiting.stream().map(KeptNode::task).toList());
        TaskCodec.writeAll(out, running);
    }

    /** Returns the tasks that were under way, which the caller must hand out again. */
    List<Task> restore(Decoder in) {
        SearchSpace tree = Objects.requireNonNull(state.tree);
        rung = in.optional(in::fraction);
        floor = in.optional(in::fraction);
        share = in.real();
        work = in.whole();
        lastWork = in.whole();
        List<Task> saved = TaskCodec.readAll(in);
        List<Task> running = TaskCodec.readAll(in);
        BadCheckpointException.unless(
                share > 0
                        && share <= MAX_SHARE
                        && (rung == null) == (saved.isEmpty() && running.isEmpty())
                        && saved.stream().allMatch(tree::hasRoomFor)
                        && running.stream().allMatch(tree::hasRoomFor),
                "a task is out of range");
        saved.forEach(task -> waiting.add(KeptNode.gone(task, 0)));
        underWay = running.size();
        return running;
    }
}
