package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.method.MethodState;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.tree.BareSearch;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LadderTest {
    /** What a search reported and saved at each step. */
    private record History(List<Bounds> bounds, List<MethodState> states) {
        Bounds end() {
            return bounds.get(bounds.size() - 1);
        }
    }

    static Stream<Case> problems() {
        Random random = new Random(1);
        return Stream.of(Case.noisy(random, 260, 5, Loss.zeroOne(), 1), Case.noisy(random, 70, 2, Loss.squared(), 3));
    }

    private static History search(Case table, long shortProof, MethodState saved) {
        Problem problem = Problem.of(table.dataset(), table.modelClass(), Meter.unlimited());
        History history = new History(new ArrayList<>(), new ArrayList<>());
        Search[] search = new Search[1];
        RunSettings settings = RunSettings.quiet(0, 2, new Deadline(null, () -> false))
                .withListener(now -> {
                    history.bounds.add(now);
                    if (history.bounds.size() % 16 == 0) {
                        history.states.add(search[0].snapshot());
                    }
                });
        RunContext run = new RunContext(problem, settings, null);
        search[0] = new Search(
                problem, new Bounds(Evaluation.ofConstant(problem), BigFraction.ZERO, 0), run.tolerance(), settings);
        search[0].climbAfter(shortProof);
        if (saved != null) {
            search[0].resume(saved, run.tolerance());
        }
        search[0].run(run);
        return history;
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("problems")
    void provesTrueBoundsOnTheWayAndGoesOnFromACheckpoint(Case table) {
        History with = search(table, 0, null);
        Bounds end = with.end();
        assertTrue(with.bounds.stream()
                .allMatch(now -> now.lower().compareTo(end.incumbent().loss()) <= 0));
        assertEquals(
                search(table, Long.MAX_VALUE, null).end().incumbent().loss(),
                end.incumbent().loss());
        MethodState late = with.states.get(with.states.size() * 3 / 4);
        assertTrue(SavedSearch.of(late.bytes()).hints().containsKey(SavedSearch.LADDER));
        for (MethodState saved : List.of(with.states.get(with.states.size() / 3), late)) {
            assertEquals(end.nodes(), search(table, 0, saved).end().nodes());
        }
    }

    private static SearchState state() {
        Tree tree = BareSearch.of(Case.noisy(new Random(2), 90, 2, Loss.zeroOne(), 1))
                .tree();
        Problem problem = tree.caches.problem;
        Bounds start = new Bounds(Evaluation.ofConstant(problem), BigFraction.ZERO, 0);
        SearchState state = new SearchState(problem, tree, start.toIncumbent(Tolerance.NONE));
        state.plant();
        return state;
    }

    private static BigFraction lower(SearchState state) {
        return state.lower(Double.POSITIVE_INFINITY);
    }

    @Test
    void aPassProvesItsFloorOnlyOnceEveryTaskIsBack() {
        SearchState state = state();
        Ladder ladder = new Ladder(state);
        assertTrue(ladder.hasTask(BigFraction.ZERO));
        KeptNode root = ladder.take();
        ladder.merge(BigFraction.of(20), List.of(root, root), 1);
        ladder.take();
        ladder.take();
        ladder.merge(BigFraction.of(3), List.of(), 1);
        assertEquals(BigFraction.ZERO, lower(state));
        ladder.merge(BigFraction.of(25), List.of(), 1);
        assertEquals(BigFraction.of(3), lower(state));
    }

    @Test
    void aPassThatWasOvertakenProvesNothing() {
        SearchState state = state();
        Ladder ladder = new Ladder(state);
        ladder.hasTask(BigFraction.ZERO);
        ladder.take();
        ladder.merge(null, List.of(KeptNode.gone(Task.root(0), 0), KeptNode.gone(Task.root(0), 0)), 1);
        ladder.take();
        assertFalse(ladder.hasTask(ladder.cutoff().incumbent()));
        ladder.merge(BigFraction.of(25), List.of(), 1);
        assertEquals(BigFraction.ZERO, lower(state));
        assertTrue(ladder.hasTask(BigFraction.ZERO));
    }

    @Test
    void theLadderAddsAFifthAtMost() {
        WorkPolicy policy = new WorkPolicy(1, true);
        policy.proved(WorkPolicy.SHORT_PROOF);
        assertFalse(policy.wantsPass(WorkPolicy.SHORT_PROOF));
        policy.proved(1000);
        policy.ladderWork = 199;
        assertTrue(policy.wantsPass(WorkPolicy.SHORT_PROOF));
        policy.ladderWork = 200;
        assertFalse(policy.wantsPass(WorkPolicy.SHORT_PROOF));
    }
}
