package dev.stepnet.method.schedule;

import dev.stepnet.method.tree.Subproblem;
import dev.stepnet.method.tree.Task;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * A task with the node that it was made from, for as long as the heap has room. A node that is gone is rebuilt from the
 * task's cuts, which changes neither the result nor the work counted.
 *
 * @param bytes the size of the node, whether or not it is still there
 */
record KeptNode(Task task, SoftReference<Subproblem> reference, long bytes) {
    private static final SoftReference<Subproblem> NONE = new SoftReference<>(null);

    static KeptNode of(Subproblem node) {
        return new KeptNode(node.task(), new SoftReference<>(node), node.bytes());
    }

    static KeptNode gone(Task task, long bytes) {
        return new KeptNode(task, NONE, bytes);
    }

    @Nullable
    Subproblem node() {
        return reference.get();
    }
}
