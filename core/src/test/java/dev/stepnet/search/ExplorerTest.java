package dev.stepnet.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.geometry.TooLarge;
import dev.stepnet.loss.Loss;
import dev.stepnet.output.Evaluation;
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

class ExplorerTest {
    private static Planted small() {
        return Planted.of(Case.noisy(new Random(1), 20, 2, Loss.squared(), 1));
    }

    /** The same tree, with each leaf's answer passed through a function of it and of the work that it was allowed. */
    private static Tree withLeaves(Tree tree, BiFunction<Answer, Long, Answer> change) {
        Scoring changed = new Scoring() {
            @Override
            public BigFraction unit() {
                return tree.scoring.unit();
            }

            @Override
            public Bound initial(Head head) {
                return tree.scoring.initial(head);
            }

            @Override
            public BigFraction exactLower(Position position, Meter meter) {
                return tree.scoring.exactLower(position, meter);
            }

            @Override
            public Answer solve(Position leaf, Cutoff cutoff, long until, Workspace workspace) {
                long allowed = until - workspace.meter.used();
                return change.apply(tree.scoring.solve(leaf, cutoff, until, workspace), allowed);
            }
        };
        return new Tree(tree.space, tree.shape, tree.heads, changed, tree.context, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max"})
    void upperLayersLeftOpenGiveTheOptimumOfFixedOnes(String loss) {
        Seeds.repeat(4, loss, random -> {
            Planted fixed = Planted.of(Case.random(random, 7, 2, Loss.parse(loss), true, 2, 1 + random.nextInt(2)));
            Tree tree = fixed.leftOpen().tree();
            BigFraction optimum = fixed.search().best().loss();
            // No double lies between the two, so exact bounds decide.
            Cutoff barely = Planted.never().at(optimum.add(BigFraction.of(10).pow(-40)));
            Answer answer = Explorer.search(tree, barely, Long.MAX_VALUE, fixed.workspace());
            assertEquals(
                    optimum,
                    Evaluation.of(tree.context.objective, answer.best().draft(), fixed.meter())
                            .loss());
            assertEquals(optimum, answer.lower());
        });
    }

    @Test
    void aPostponedLeafStaysATaskAndGetsMoreWorkEachTime() {
        Planted search = small();
        Tree slow = withLeaves(
                search.tree(),
                (answer, allowed) -> allowed > 100_000_000 ? answer : new Answer(BigFraction.ZERO, null, false));
        Deque<Task> tasks = new ArrayDeque<>(List.of(Task.root(0)));
        BigFraction floor = null;
        int attempts = 0;
        while (!tasks.isEmpty()) {
            Explorer explorer = new Explorer(slow, Planted.never(), search.workspace());
            attempts = Math.max(attempts, tasks.peek().attempts());
            explorer.run(tasks.pop(), null, 10_000);
            explorer.waiting().forEach(node -> tasks.push(node.task()));
            floor = Explorer.least(floor, explorer.floor());
        }
        assertEquals(2, attempts);
        assertEquals(search.search().lower(), floor);
    }

    @Test
    void aLeafsBoundStandsForItAndNotItsBestNetwork() {
        for (boolean finished : new boolean[] {true, false}) {
            Seeds.repeat(4, "poor", random -> {
                Planted other = Planted.of(Case.noisy(random, 8, 2, Loss.squared(), 1));
                Tree poor = withLeaves(other.tree(), (answer, allowed) -> {
                    Answer.Found best = answer.best();
                    return new Answer(
                            answer.lower(),
                            new Answer.Found(best.draft(), best.loss().multiply(2)),
                            finished);
                });
                Answer answer = Explorer.search(poor, Planted.never(), Long.MAX_VALUE, other.workspace());
                assertTrue(answer.lower().compareTo(other.search().lower()) <= 0);
            });
        }
    }

    /** With a wide gap, the first networks found overtake the nodes that wait, and the optimum with them. */
    @Test
    void whatAGapDiscardsStaysInTheFloor() {
        Seeds.repeat(30, "gap", random -> {
            Planted search = Planted.of(Case.noisy(random, 20, 2, Loss.zeroOne(), 1));
            Cutoff lax = new Cutoff(Planted.never().incumbent(), BigFraction.of(9, 10), BigFraction.ZERO);
            Answer answer = Explorer.search(search.tree(), lax, Long.MAX_VALUE, search.workspace());
            assertTrue(answer.lower().compareTo(search.search().lower()) <= 0);
        });
    }

    @Test
    void anOvertakenTaskStaysInTheFloor() {
        Planted search = small();
        BigFraction unit = search.tree().scoring.unit();
        Explorer explorer = new Explorer(search.tree(), Planted.never().at(unit), search.workspace());
        explorer.run(new Task(0, new int[0], 2, 0, new double[0]), null, 1);
        assertEquals(unit.multiply(2), explorer.floor());
    }

    @Test
    void whatIsGivenUpAsTooLargeStaysInTheFloor() {
        Planted search = small();
        BigFraction optimum = search.search().best().loss();
        assertFalse(search.workspace().overflowed);
        Tree cramped = withLeaves(search.tree(), (answer, allowed) -> {
            if (answer.best().loss().equals(optimum)) {
                throw new TooLarge();
            }
            return answer;
        });
        Answer answer = Explorer.search(cramped, Planted.never(), Long.MAX_VALUE, search.workspace());
        assertTrue(search.workspace().overflowed && answer.best().loss().compareTo(optimum) > 0);
        assertTrue(answer.lower().compareTo(optimum) <= 0);
    }

    @Test
    void aTaskThatAStopKeptFromStartingIsNotDiscarded() {
        Planted search = small();
        search.workspace().reset(new Meter(() -> true));
        Explorer explorer = new Explorer(search.tree(), Planted.never(), search.workspace());
        assertThrows(Stopped.class, () -> explorer.run(Task.root(0), null, 1));
        assertNull(explorer.floor());
    }
}
