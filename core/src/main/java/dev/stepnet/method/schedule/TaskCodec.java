package dev.stepnet.method.schedule;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.tree.Task;
import java.util.Arrays;
import java.util.List;

/** Writes or reads one sequence of tasks. Neighbours share most of their cuts, which are written only once. */
final class TaskCodec {
    private int[] previous = {};

    /** Writes what a proof needs of a task: which networks it holds, and their bound. */
    void write(Encoder out, Task task) {
        int[] steps = task.steps();
        int differing = Arrays.mismatch(previous, steps);
        int shared = differing < 0 ? steps.length : differing;
        out.whole(task.head());
        out.whole(shared);
        out.naturals(Arrays.copyOfRange(steps, shared, steps.length));
        out.real(task.lower());
        previous = steps;
    }

    Task read(Decoder in) {
        int head = in.natural();
        int shared = in.below(previous.length + 1L);
        int[] own = in.naturals();
        int[] steps = Arrays.copyOf(previous, shared + own.length);
        System.arraycopy(own, 0, steps, shared, own.length);
        double lower = in.real();
        BadCheckpointException.unless(Double.isFinite(lower), "a task is incomplete");
        previous = steps;
        return new Task(head, steps, lower, 0, new double[0]);
    }

    /** Writes tasks whole, with their notes. */
    static void writeAll(Encoder out, List<Task> tasks) {
        TaskCodec codec = new TaskCodec();
        out.list(tasks, task -> {
            codec.write(out, task);
            writeNotes(out, task);
        });
    }

    static List<Task> readAll(Decoder in) {
        TaskCodec codec = new TaskCodec();
        return in.list(() -> withNotes(codec.read(in), in));
    }

    /** Writes what only changes the work on a task. */
    static void writeNotes(Encoder out, Task task) {
        out.whole(task.attempts());
        out.reals(task.memo());
    }

    static Task withNotes(Task task, Decoder in) {
        return new Task(task.head(), task.steps(), task.lower(), in.natural(), in.reals());
    }
}
