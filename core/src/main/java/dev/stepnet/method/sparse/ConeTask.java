package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.Subproblem;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A task in the tree of cones for one choice of columns. Its steps are a tag, the columns, and the tree's own steps.
 *
 * @param columns each neuron's, one neuron after another
 */
record ConeTask(int[] columns, Task inner) {
    static final int CONES = 1;

    /** Such a task with its tree and node. */
    record Kept(int[] columns, Tree tree, Subproblem node) implements Subproblem {
        @Override
        public Task task() {
            return new ConeTask(columns, node.task()).outer();
        }

        /** Its share of the tree is a guess. */
        @Override
        public long bytes() {
            return node.bytes() + 8L * tree.space.points().rows().length;
        }
    }

    static ConeTask of(Task outer, int columnCount) {
        int[] steps = outer.steps();
        return new ConeTask(
                Arrays.copyOfRange(steps, 1, 1 + columnCount),
                withSteps(outer, Arrays.copyOfRange(steps, 1 + columnCount, steps.length)));
    }

    Task outer() {
        return withSteps(
                inner,
                Stream.of(new int[] {CONES}, columns, inner.steps())
                        .flatMapToInt(Arrays::stream)
                        .toArray());
    }

    private static Task withSteps(Task task, int[] steps) {
        return new Task(task.head(), steps, task.lower(), task.attempts(), task.memo());
    }
}
