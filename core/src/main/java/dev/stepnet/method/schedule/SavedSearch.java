package dev.stepnet.method.schedule;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.exact.Fractions;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.objective.NetworkCodec;
import dev.stepnet.problem.NetworkWeights;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A tree search at rest: a proof, and hints. The proof is all that it takes to go on: each network of the class lies in
 * a task or is covered by the floor. Hints make the search go on exactly as it would have, and a reader skips any whose
 * tag it does not know. So a hint's tag changes whenever its layout or meaning does.
 *
 * @param roots empty if the class was too large to search
 * @param known a bound on all networks, from before the search or from its ladder
 * @param tasks those that waited, and then those that were under way on this machine
 */
record SavedSearch(
        Roots roots,
        NetworkWeights incumbent,
        BigFraction known,
        @Nullable BigFraction floor,
        boolean overflowed,
        long nodes,
        List<Task> tasks,
        Map<String, byte[]> hints) {
    /** Each task's attempts and memo. */
    static final String NOTES = "task-notes-1";

    /** The work so far, the size of each waiting task's node, and the jobs under way. */
    static final String SCHEDULE = "schedule-1";

    /** The ladder's pass, its work so far, and the places of its jobs among those under way. */
    static final String LADDER = "ladder-1";

    byte[] toBytes() {
        Encoder out = new Encoder();
        roots.write(out);
        NetworkCodec.write(out, incumbent);
        out.fraction(known);
        out.optional(floor, out::fraction);
        out.flag(overflowed);
        out.whole(nodes);
        TaskCodec codec = new TaskCodec();
        out.list(tasks, task -> codec.write(out, task));
        out.map(hints, out::bytes);
        return out.toBytes();
    }

    static SavedSearch of(byte[] bytes) {
        Decoder in = new Decoder(bytes);
        TaskCodec codec = new TaskCodec();
        return new SavedSearch(
                Roots.read(in),
                NetworkCodec.read(in),
                in.fraction(),
                in.optional(in::fraction),
                in.flag(),
                in.whole(),
                in.list(() -> codec.read(in)),
                in.map(in::bytes));
    }

    static byte[] notes(List<Task> tasks) {
        return Encoder.bytesOf(out -> tasks.forEach(task -> TaskCodec.writeNotes(out, task)));
    }

    @Nullable
    Decoder hint(String tag) {
        byte[] bytes = hints.get(tag);
        return bytes == null ? null : new Decoder(bytes);
    }

    /** The tasks, for a tree that was built on the roots. In another unit their bounds are rounded down, and their notes void. */
    List<Task> tasksFor(SearchSpace tree) {
        BadCheckpointException.unless(tasks.stream().allMatch(tree::hasRoomFor), "a task is out of range");
        BigFraction ratio = roots.unit().divide(tree.unit());
        if (!ratio.equals(BigFraction.ONE)) {
            return tasks.stream()
                    .map(task -> new Task(
                            task.head(),
                            task.steps(),
                            Fractions.roundDown(BigFraction.from(task.lower()).multiply(ratio)),
                            0,
                            task.memo()))
                    .toList();
        }
        Decoder notes = hint(NOTES);
        return notes == null
                ? tasks
                : tasks.stream().map(task -> TaskCodec.withNotes(task, notes)).toList();
    }
}
