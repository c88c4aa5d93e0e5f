package dev.stepnet.method.schedule;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import java.util.Arrays;

/** Writes or reads one sequence of tasks. Neighbours share most of their cuts, which are written only once. */
final class TaskCodec {
    private int[] previous = {};

    void write(Encoder out, Task task) {
        int[] steps = task.steps();
        int differing = Arrays.mismatch(previous, steps);
        int shared = differing < 0 ? steps.length : differing;
        out.whole(task.head());
        out.whole(shared);
        out.whole(steps.length - shared);
        for (int at = shared; at < steps.length; at++) {
            out.whole(steps[at]);
        }
        out.real(task.lower());
        out.whole(task.attempts());
        out.reals(task.memo());
        previous = steps;
    }

    Task read(Decoder in, Tree tree) {
        int head = in.below(tree.heads.size());
        int shared = in.below(previous.length + 1L);
        int[] steps = Arrays.copyOf(previous, shared + in.count());
        int width = tree.shape.width(0);
        int[] limits = {width, tree.space.points().count(), width + 1};
        for (int at = shared; at < steps.length; at++) {
            steps[at] = in.below(limits[at % 3]);
        }
        double lower = in.real();
        BadCheckpointException.unless(steps.length % 3 == 0 && Double.isFinite(lower), "a task is incomplete");
        previous = steps;
        return new Task(head, steps, lower, in.natural(), in.reals());
    }
}
