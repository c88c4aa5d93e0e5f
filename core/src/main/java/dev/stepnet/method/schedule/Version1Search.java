package dev.stepnet.method.schedule;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.method.tree.TreeFingerprint;
import dev.stepnet.objective.NetworkCodec;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Shape;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Reads the search in a checkpoint of version 1, where proof and hints are mixed and the roots only fingerprinted. */
final class Version1Search {
    private static final int CHAINS = 3;

    private final Decoder in;
    private final long weights;
    private final List<Task> tasks = new ArrayList<>();
    private final List<Task> withNotes = new ArrayList<>();

    private Version1Search(byte[] bytes, Problem problem, Shape shape) {
        in = new Decoder(bytes);
        long count = 0;
        int below = problem.table().inputs().size();
        for (int width : shape.widths()) {
            count += width * (below + 1L);
            below = width;
        }
        weights = count + (below + 1L) * problem.lawSize();
    }

    /**
     * Restates a search in today's format.
     *
     * @param trees gives the tree on some roots, or null if the class is too large
     */
    static SavedSearch read(byte[] bytes, Problem problem, Shape shape, Function<Roots, @Nullable SearchSpace> trees) {
        return new Version1Search(bytes, problem, shape).read(trees);
    }

    private SavedSearch read(Function<Roots, @Nullable SearchSpace> trees) {
        long fingerprint = in.whole();
        NetworkWeights incumbent = NetworkCodec.read(in);
        BigFraction known = in.fraction();
        BigFraction floor = in.optional(in::fraction);
        boolean overflowed = in.flag();
        long nodes = in.whole();
        Map<String, byte[]> hints = tasksAndHints();
        Roots roots = fingerprint == 0 ? Roots.NONE : roots(fingerprint, trees);
        return new SavedSearch(roots, incumbent, known, floor, overflowed, nodes, tasks, hints);
    }

    private Map<String, byte[]> tasksAndHints() {
        Encoder schedule = new Encoder();
        for (int counter = 0; counter < 3; counter++) {
            schedule.whole(in.whole());
        }
        TaskCodec waiting = new TaskCodec();
        schedule.list(
                in.list(() -> {
                    task(waiting);
                    return in.whole();
                }),
                schedule::whole);
        byte[] chains = in.passedBy(this::passChains);
        List<byte[]> trials = new ArrayList<>();
        TaskCodec running = new TaskCodec();
        int jobs = in.count();
        schedule.whole(jobs);
        for (int job = 0; job < jobs; job++) {
            schedule.whole(in.whole());
            boolean isTask = in.flag();
            schedule.flag(isTask);
            if (isTask) {
                task(running);
                schedule.fraction(in.fraction());
            } else {
                trials.add(in.passedBy(this::passTrial));
            }
        }
        byte[] heuristic = Encoder.bytesOf(out -> {
            out.bytes(chains);
            out.list(trials, out::bytes);
        });
        return Map.of(
                "task-notes-1",
                SavedSearch.notes(withNotes),
                "schedule-1",
                schedule.toBytes(),
                "local-search-1",
                heuristic);
    }

    private void task(TaskCodec codec) {
        Task task = codec.read(in);
        tasks.add(task);
        withNotes.add(TaskCodec.withNotes(task, in));
    }

    private void passChains() {
        pass(1);
        for (int chain = 0; chain < CHAINS; chain++) {
            passNetwork();
            pass(1);
        }
        pass(3);
    }

    private void passTrial() {
        pass(2);
        passNetwork();
        pass(1);
    }

    private void passNetwork() {
        pass(in.flag() ? weights + 2 : 0);
    }

    private void pass(long numbers) {
        for (long left = numbers; left > 0; left--) {
            in.whole();
        }
    }

    /** The first cuts are read off the tasks. The heads and the unit must be as today's are listed, which the fingerprint checks. */
    private Roots roots(long fingerprint, Function<Roots, @Nullable SearchSpace> trees) {
        int[] cuts = tasks.stream()
                .map(Version1Search::cutsOfFirstNeuron)
                .max(Comparator.comparingInt(each -> each.length))
                .orElse(new int[0]);
        Tree tree = trees.apply(new Roots(cuts, List.of(), BigFraction.ONE)) instanceof Tree today
                ? today.withListedHeads(Meter.unlimited())
                : null;
        if (tree == null || TreeFingerprint.of(tree) != fingerprint) {
            throw new BadCheckpointException(
                    "was made by a release of stepnet that divides this search differently. Finish it"
                            + " with that release, or use another checkpoint");
        }
        return tree.roots();
    }

    private static int[] cutsOfFirstNeuron(Task task) {
        int[] steps = task.steps();
        return IntStream.range(0, steps.length / 3)
                .filter(step -> steps[3 * step] == 0)
                .map(step -> steps[3 * step + 1])
                .toArray();
    }
}
