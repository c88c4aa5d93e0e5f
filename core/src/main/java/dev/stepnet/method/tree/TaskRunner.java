package dev.stepnet.method.tree;

import dev.stepnet.work.Stopped;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Works on tasks on one thread. At every moment each network that it was given lies in something that waits, or is
 * covered by the floor: the least bound of anything discarded.
 */
public interface TaskRunner {
    /**
     * Works on a task, from what was kept of it if anything was.
     *
     * @throws Stopped if the task was not begun, and is still the caller's
     */
    void run(Task task, @Nullable Subproblem kept, long work);

    /** Works on a task for no less than its replay took, lest a deep one be rebuilt for every few nodes. */
    void runRebuilt(Task task, long work);

    /** The work of rebuilding tasks, which the meter leaves out. */
    long replayWork();

    @Nullable
    BigFraction floor();

    SubtreeResult.@Nullable Found best();

    List<? extends Subproblem> waiting();
}
