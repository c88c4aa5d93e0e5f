package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.Cluster;
import dev.stepnet.method.local.LocalSearch;
import dev.stepnet.method.tree.BareSearch;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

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
                    new Cutoff(best.loss(), BigFraction.of(1, 10), BigFraction.ZERO));
        }

        SearchState state() {
            return new SearchState(tree.caches.problem, tree.shape, tree, start, cutoff);
        }

        /** Runs from a snapshot if there is one, on a cluster if there is one, for so many steps. */
        Search search(byte[] snapshot, Cluster cluster, int steps) {
            Problem objective = tree.caches.problem;
            AtomicInteger left = new AtomicInteger(steps);
            Deadline deadline = new Deadline(null, () -> left.get() <= 0);
            Search search = new Search(objective, tree.shape, start, cutoff, deadline, now -> left.decrementAndGet());
            if (snapshot != null) {
                search.resume(snapshot, cutoff);
            }
            if (cluster != null) {
                search.use(cluster);
            }
            search.run(tree.space.points(), new LocalSearch(objective, tree.shape, Meter.unlimited()), 2);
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
        byte[] snapshot = null;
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

    private static Known small() {
        return Known.of(Case.noisy(new Random(2), 20, 2, Loss.squared(), 1));
    }

    @Test
    void aSaveKeepsTheFloorAndWhatWasGivenUp() {
        Known known = small();
        SearchState saved = known.state();
        BigFraction floor = known.cutoff.value().divide(2);
        saved.add(floor, 1, true);
        Encoder out = new Encoder();
        saved.save(out);
        SearchState read = known.state();
        read.restore(new Decoder(out.toBytes()));
        assertEquals(floor, read.lower(Double.POSITIVE_INFINITY));
        assertTrue(read.isHopeless());
    }

    @Test
    void whatAClusterDiscardsStaysInTheFloor() {
        Known known = small();
        SearchState state = known.state();
        state.plant();
        ClusterScheduler remote = new ClusterScheduler(state, known.tree, new FakeCluster(new Random(3), 2));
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
                .forEach(bound -> state.queue.add(new Task(0, new int[0], bound, 0, new double[0]), null));
        ClusterScheduler remote = new ClusterScheduler(state, known.tree, new FakeCluster(new Random(3), 2));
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
        state.queue.add(new Task(0, new int[0], bound, 0, new double[0]), null);
        BigFraction before = state.lower(Double.POSITIVE_INFINITY);
        FakeCluster cluster = new FakeCluster(new Random(3), 2);
        new ClusterScheduler(state, known.tree, cluster).exchange(Meter.unlimited());
        assertTrue(state.queue.isEmpty() && cluster.mostQueued == 0);
        assertEquals(before, state.lower(Double.POSITIVE_INFINITY));
    }
}
