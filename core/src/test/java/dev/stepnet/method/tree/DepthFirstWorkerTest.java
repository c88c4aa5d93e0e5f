package dev.stepnet.method.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.geometry.TooLarge;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DepthFirstWorkerTest {
    private static BareSearch small() {
        return BareSearch.of(Case.noisy(new Random(1), 20, 2, Loss.squared(), 1));
    }

    /** The same tree, with each leaf's answer passed through a function of it and of the work that it was allowed. */
    private static Tree withLeaves(Tree tree, BiFunction<SubtreeResult, Long, SubtreeResult> change) {
        Relaxation changed = new Relaxation() {
            @Override
            public BigFraction unit() {
                return tree.relaxation.unit();
            }

            @Override
            public NodeBound initial(Head head) {
                return tree.relaxation.initial(head);
            }

            @Override
            public BigFraction exactLower(NodeDomain domain, Meter meter) {
                return tree.relaxation.exactLower(domain, meter);
            }

            @Override
            public SubtreeResult solve(NodeDomain leaf, Cutoff cutoff, long until, Workspace workspace) {
                long allowed = until - workspace.meter.used();
                return change.apply(tree.relaxation.solve(leaf, cutoff, until, workspace), allowed);
            }
        };
        return new Tree(tree.space, tree.shape, tree.heads, changed, tree.caches, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max"})
    void upperLayersLeftOpenGiveTheOptimumOfFixedOnes(String loss) {
        Seeds.repeat(4, loss, random -> {
            BareSearch fixed =
                    BareSearch.of(Case.random(random, 7, 2, Loss.parse(loss), true, 2, 1 + random.nextInt(2)));
            Tree tree = fixed.leftOpen().tree();
            BigFraction optimum = fixed.search().best().loss();
            // No double lies between the two, so exact bounds decide.
            Cutoff barely = BareSearch.never().at(optimum.add(BigFraction.of(10).pow(-40)));
            SubtreeResult answer = DepthFirstWorker.search(tree, barely, Long.MAX_VALUE, fixed.workspace());
            assertEquals(
                    optimum,
                    Evaluation.of(tree.caches.problem, answer.best().network(), fixed.meter())
                            .loss());
            assertEquals(optimum, answer.lower());
        });
    }

    @Test
    void aPostponedLeafStaysATaskAndGetsMoreWorkEachTime() {
        BareSearch search = small();
        Tree slow = withLeaves(
                search.tree(),
                (answer, allowed) -> allowed > 100_000_000 ? answer : new SubtreeResult(BigFraction.ZERO, null, false));
        Deque<Task> tasks = new ArrayDeque<>(List.of(Task.root(0)));
        BigFraction floor = null;
        int attempts = 0;
        while (!tasks.isEmpty()) {
            DepthFirstWorker worker = new DepthFirstWorker(slow, BareSearch.never(), search.workspace());
            attempts = Math.max(attempts, tasks.peek().attempts());
            worker.run(tasks.pop(), null, 10_000);
            worker.waiting().forEach(node -> tasks.push(node.task()));
            floor = DepthFirstWorker.least(floor, worker.floor());
        }
        assertEquals(2, attempts);
        assertEquals(search.search().lower(), floor);
    }

    @Test
    void aLeafsBoundStandsForItAndNotItsBestNetwork() {
        for (boolean finished : new boolean[] {true, false}) {
            Seeds.repeat(4, "poor", random -> {
                BareSearch other = BareSearch.of(Case.noisy(random, 8, 2, Loss.squared(), 1));
                Tree poor = withLeaves(other.tree(), (answer, allowed) -> {
                    SubtreeResult.Found best = answer.best();
                    return new SubtreeResult(
                            answer.lower(),
                            new SubtreeResult.Found(best.network(), best.loss().multiply(2)),
                            finished);
                });
                SubtreeResult answer =
                        DepthFirstWorker.search(poor, BareSearch.never(), Long.MAX_VALUE, other.workspace());
                assertTrue(answer.lower().compareTo(other.search().lower()) <= 0);
            });
        }
    }

    /** With a wide gap, the first networks found overtake the nodes that wait, and the optimum with them. */
    @Test
    void whatAGapDiscardsStaysInTheFloor() {
        Seeds.repeat(30, "gap", random -> {
            BareSearch search = BareSearch.of(Case.noisy(random, 20, 2, Loss.zeroOne(), 1));
            Cutoff lax =
                    new Cutoff(BareSearch.never().incumbent(), new Tolerance(BigFraction.of(9, 10), BigFraction.ZERO));
            SubtreeResult answer = DepthFirstWorker.search(search.tree(), lax, Long.MAX_VALUE, search.workspace());
            assertTrue(answer.lower().compareTo(search.search().lower()) <= 0);
        });
    }

    @Test
    void anOvertakenTaskStaysInTheFloor() {
        BareSearch search = small();
        BigFraction unit = search.tree().relaxation.unit();
        DepthFirstWorker worker =
                new DepthFirstWorker(search.tree(), BareSearch.never().at(unit), search.workspace());
        worker.run(new Task(0, new int[0], 2, 0, new double[0]), null, 1);
        assertEquals(unit.multiply(2), worker.floor());
    }

    @Test
    void whatIsGivenUpAsTooLargeStaysInTheFloor() {
        BareSearch search = small();
        BigFraction optimum = search.search().best().loss();
        assertFalse(search.workspace().overflowed);
        Tree cramped = withLeaves(search.tree(), (answer, allowed) -> {
            if (answer.best().loss().equals(optimum)) {
                throw new TooLarge();
            }
            return answer;
        });
        SubtreeResult answer = DepthFirstWorker.search(cramped, BareSearch.never(), Long.MAX_VALUE, search.workspace());
        assertTrue(search.workspace().overflowed && answer.best().loss().compareTo(optimum) > 0);
        assertTrue(answer.lower().compareTo(optimum) <= 0);
    }

    @Test
    void aTaskThatAStopKeptFromStartingIsNotDiscarded() {
        BareSearch search = small();
        search.workspace().reset(new Meter(() -> true));
        DepthFirstWorker worker = new DepthFirstWorker(search.tree(), BareSearch.never(), search.workspace());
        assertThrows(Stopped.class, () -> worker.run(Task.root(0), null, 1));
        assertNull(worker.floor());
    }
}
