package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.method.tree.BareSearch;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Head;
import dev.stepnet.method.tree.Node;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The optimum hides a lost task, as the heuristic finds it anyway. But a search that starts from the optimum never
 * changes its cutoff, so however it is divided, it must visit the same nodes and end with the same floor.
 */
class SearchStateTest {
    /** A tree with its best network, and a gap that leaves the floor below that network's loss. */
    private record Known(Tree tree, Bounds start, Cutoff cutoff) {
        static Known of(Case problem) {
            BareSearch planted = BareSearch.of(problem);
            Evaluation best = Evaluation.of(
                    planted.tree().caches.problem, planted.search().best().network(), planted.meter());
            return new Known(
                    planted.tree(),
                    new Bounds(best, BigFraction.ZERO, 0),
                    new Cutoff(best.loss(), new Tolerance(BigFraction.of(1, 10), BigFraction.ZERO)));
        }

        SearchState state() {
            return new SearchState(tree.caches.problem, tree, start.toIncumbent(cutoff.tolerance()));
        }

        /** Runs from a snapshot if there is one, on a cluster if there is one, for so many steps. */
        Search search(MethodState snapshot, Cluster cluster, int steps) {
            Problem objective = tree.caches.problem;
            AtomicInteger left = new AtomicInteger(steps);
            Deadline deadline = new Deadline(null, () -> left.get() <= 0);
            RunSettings settings =
                    new RunSettings(0, 2, deadline, now -> left.decrementAndGet(), cluster, notice -> {});
            Search search = new Search(objective, start, cutoff.tolerance(), settings);
            if (snapshot != null) {
                search.resume(snapshot, cutoff.tolerance());
            }
            search.run(
                    tree.shape,
                    (roots, meter) -> tree.caches.tree(tree.space.points(), roots, meter),
                    new LocalSearch(objective, tree.shape, Meter.unlimited()));
            return search;
        }
    }

    static Stream<Case> problems() {
        Random random = new Random(1);
        return Stream.of(
                Case.noisy(random, 150, 4, Loss.zeroOne(), 1),
                Case.noisy(random, 50, 2, Loss.squared(), 2).withClass(List.of(), true, 4));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("problems")
    void noMoveBetweenThreadsAndClustersLosesATaskOrTheFloor(Case problem) {
        Known known = Known.of(problem);
        Bounds whole = known.search(null, null, Integer.MAX_VALUE).bounds();
        assertTrue(whole.lower().compareTo(whole.incumbent().loss()) < 0);
        MethodState snapshot = null;
        Bounds now = known.start;
        int answered = 0;
        for (int leg = 0; now.lower().compareTo(known.cutoff.value()) < 0; leg++) {
            FakeCluster cluster = new FakeCluster(new Random(leg), 2);
            Search search = leg % 3 == 0 ? known.search(snapshot, null, 2) : known.search(snapshot, cluster, 20 * leg);
            snapshot = search.snapshot();
            now = search.bounds();
            answered += cluster.answered;
        }
        assertTrue(answered > 0);
        assertEquals(List.of(whole.nodes(), whole.lower()), List.of(now.nodes(), now.lower()));
    }

    private static MethodState midway(Known known, UnaryOperator<SavedSearch> change) {
        MethodState snapshot = known.search(null, null, 3).snapshot();
        SavedSearch saved = SavedSearch.of(snapshot.bytes());
        assertTrue(saved.nodes() > 0 && saved.tasks().size() > 1);
        return new MethodState(snapshot.format(), change.apply(saved).toBytes());
    }

    private static SavedSearch with(SavedSearch saved, Roots roots, List<Task> tasks, Map<String, byte[]> hints) {
        return new SavedSearch(
                roots,
                saved.incumbent(),
                saved.known(),
                saved.floor(),
                saved.overflowed(),
                saved.nodes(),
                tasks,
                hints);
    }

    /** A task without its notes may take other nodes, so there the reference is a search resumed with no hints at all. */
    private static void assertLosesNoTask(Known known, boolean hasNotes, MethodState snapshot) {
        MethodState reference =
                hasNotes ? null : midway(known, saved -> with(saved, saved.roots(), saved.tasks(), Map.of()));
        Bounds whole = known.search(reference, null, Integer.MAX_VALUE).bounds();
        Bounds end = known.search(snapshot, null, Integer.MAX_VALUE).bounds();
        assertEquals(List.of(whole.nodes(), whole.lower()), List.of(end.nodes(), end.lower()));
    }

    @ParameterizedTest
    @ValueSource(strings = {SavedSearch.NOTES, SavedSearch.SCHEDULE, "local-search-1"})
    void aHintOfAnUnknownTagIsSkippedAndLosesNoTask(String tag) {
        Known known = Known.of(problems().findFirst().orElseThrow());
        assertLosesNoTask(known, !tag.equals(SavedSearch.NOTES), midway(known, saved -> {
            Map<String, byte[]> hints = new HashMap<>(saved.hints());
            assertNotNull(hints.remove(tag));
            hints.put(tag + "0", new byte[] {-1, -1});
            return with(saved, saved.roots(), saved.tasks(), hints);
        }));
    }

    @Test
    void boundsInAnotherUnitAreConverted() {
        Known known = Known.of(problems().findFirst().orElseThrow());
        assertLosesNoTask(
                known,
                false,
                midway(
                        known,
                        saved -> with(
                                saved,
                                new Roots(
                                        saved.roots().cuts(),
                                        saved.roots().heads(),
                                        saved.roots().unit().divide(64)),
                                saved.tasks().stream()
                                        .map(task ->
                                                new Task(task.head(), task.steps(), 64 * task.lower(), 0, task.memo()))
                                        .toList(),
                                saved.hints())));
    }

    /** The file stands for one from a release that chose other first cuts, and listed the heads in another order. */
    @Test
    void aSearchGoesOnFromItsOwnRoots() {
        Known usual = Known.of(Case.noisy(new Random(5), 70, 2, Loss.zeroOne(), 3));
        List<Head> heads = new ArrayList<>(usual.tree.heads);
        Collections.reverse(heads);
        Roots other = new Roots(new int[] {3, 20, 41}, heads, usual.tree.relaxation.unit());
        assertFalse(heads.size() == 1
                || Arrays.equals(other.cuts(), usual.tree.roots().cuts()));
        Known then = new Known(
                usual.tree.caches.tree(usual.tree.space.points(), other, Meter.unlimited()), usual.start, usual.cutoff);
        SearchState planted = then.state();
        planted.plant();
        List<Task> tasks = planted.queue.entries().stream().map(KeptNode::task).toList();
        MethodState first = new MethodState(
                TreeSearch.VERSION_2, planted.save(tasks, Map.of()).toBytes());

        MethodState second = usual.search(first, null, 4).snapshot();
        Bounds end = usual.search(second, null, Integer.MAX_VALUE).bounds();

        Workspace workspace = new Workspace();
        assertEquals(
                DepthFirstWorker.search(then.tree, then.cutoff, Long.MAX_VALUE, workspace)
                        .lower(),
                end.lower());
        assertEquals(workspace.nodes, end.nodes());
        assertNotEquals(usual.search(null, null, Integer.MAX_VALUE).bounds().nodes(), end.nodes());
    }

    @Test
    void dependentFirstCutsAreDamage() {
        Known known = small();
        Roots twice = new Roots(new int[] {1, 2, 1}, known.tree.heads, BigFraction.ONE);
        assertThrows(
                BadCheckpointException.class,
                () -> known.tree.caches.tree(known.tree.space.points(), twice, Meter.unlimited()));
    }

    @Test
    void aBoundThatIsNoNumberFailsLoudly() {
        Known known = small();
        Node root = known.tree.root(0, new Workspace());
        List<Executable> uses = List.of(
                () -> new Task(0, new int[0], Double.NaN, 0, new double[0]),
                () -> new Node(0, null, root.domain(), root.bound(), null, Double.NaN, 0),
                () -> new Estimate(Double.NaN, 1),
                () -> known.state().lower(Double.NaN),
                () -> known.start.toIncumbent(Tolerance.NONE).prove(Double.NaN, BigFraction.ONE));
        uses.forEach(use -> assertThrows(IllegalStateException.class, use));
    }

    private static Known small() {
        return Known.of(Case.noisy(new Random(2), 20, 2, Loss.squared(), 1));
    }

    @Test
    void aSaveKeepsTheFloorAndWhatWasGivenUp() {
        Known known = small();
        SearchState saved = known.state();
        BigFraction floor = known.cutoff.value().divide(2);
        saved.add(floor, 1, true);

        SearchState read = known.state();
        read.restore(SavedSearch.of(saved.save(List.of(), Map.of()).toBytes()));
        assertEquals(floor, read.lower(Double.POSITIVE_INFINITY));
        assertTrue(read.isHopeless());
    }

    @Test
    void whatAClusterDiscardsStaysInTheFloor() {
        Known known = small();
        SearchState state = known.state();
        state.plant();
        ClusterScheduler remote =
                new ClusterScheduler(state, Division.CONES, known.tree, new FakeCluster(new Random(3), 2));
        while (!state.queue.isEmpty() || !remote.isIdle()) {
            remote.exchange(Meter.unlimited());
        }
        BigFraction floor = DepthFirstWorker.search(known.tree, known.cutoff, Long.MAX_VALUE, new Workspace())
                .lower();
        assertTrue(floor.compareTo(known.cutoff.incumbent()) < 0);
        assertEquals(floor, state.lower(Double.POSITIVE_INFINITY));
    }

    @Test
    void aBatchUnderWayCountsWithItsWorstTask() {
        Known known = small();
        SearchState state = known.state();
        double cutoff =
                known.cutoff.value().divide(known.tree.relaxation.unit()).doubleValue();
        new Random(4)
                .doubles(40, 0, cutoff)
                .forEach(bound -> state.queue.add(new Task(0, new int[0], bound, 0, new double[0])));
        ClusterScheduler remote =
                new ClusterScheduler(state, Division.CONES, known.tree, new FakeCluster(new Random(3), 2));
        int most = 0;
        while (!state.queue.isEmpty()) {
            remote.exchange(Meter.unlimited());
            remote.tasks().forEach(task -> assertTrue(remote.lower() <= task.lower()));
            most = Math.max(most, remote.tasks().size());
        }
        assertTrue(most > 4, "no batch had two tasks");
    }

    @Test
    void aTaskThatIsNotWorthSendingStaysInTheFloor() {
        Known known = small();
        SearchState state = known.state();
        double bound = 0.95
                * known.cutoff.incumbent().divide(known.tree.relaxation.unit()).doubleValue();
        state.queue.add(new Task(0, new int[0], bound, 0, new double[0]));
        BigFraction before = state.lower(Double.POSITIVE_INFINITY);
        FakeCluster cluster = new FakeCluster(new Random(3), 2);
        new ClusterScheduler(state, Division.CONES, known.tree, cluster).exchange(Meter.unlimited());
        assertTrue(state.queue.isEmpty() && cluster.mostQueued == 0);
        assertEquals(before, state.lower(Double.POSITIVE_INFINITY));
    }
}
