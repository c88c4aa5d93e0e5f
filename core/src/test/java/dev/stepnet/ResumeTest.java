package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.Shelf;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** However a run is cut up, it ends with the network and the count of nodes of an uninterrupted one. */
class ResumeTest {
    private static final Case PLAIN = Case.noisy(new Random(1), 400, 5, Loss.zeroOne(), 1);

    /** One problem for each kind of bound. */
    static Stream<Case> problems() {
        Random random = new Random(2);
        return Stream.of(
                PLAIN,
                Case.noisy(random, 120, 2, Loss.zeroOne(), 2).withClass(List.of(), false, 4),
                Case.noisy(random, 60, 2, Loss.squared(), 2),
                Case.noisy(random, 16, 2, Loss.squared(), 2, 2),
                Case.noisy(random, 120, 2, Loss.absolute(), 1).withClass(List.of(0), true, 1),
                Case.noisy(random, 30, 2, Loss.zeroOne(), 2).withClass(List.of(1), true, 1));
    }

    private static Fit fit(Case problem, Trainer.Builder trainer, Shelf shelf) {
        Fit fit = trainer.checkpoint(shelf).build().fit(problem.dataset());
        Audit.assertTruthful(problem, fit);
        return fit;
    }

    private static Trainer.Builder stoppingAfter(long polls, Trainer.Builder trainer) {
        AtomicLong left = new AtomicLong(polls);
        return trainer.stopWhen(() -> left.getAndDecrement() <= 0);
    }

    /** A checkpoint from the middle of a run. */
    private static Shelf halfway(Case problem, Trainer.Builder trainer) {
        Shelf all = new Shelf();
        fit(problem, trainer.checkpointEvery(Duration.ZERO), all);
        return Shelf.holding(all.saves.get(all.saves.size() / 2));
    }

    private static void assertSame(Fit expected, Fit actual) {
        assertEquals(expected.stoppedBy(), actual.stoppedBy());
        assertEquals(expected.network().layers(), actual.network().layers());
        assertEquals(expected.network().terms(), actual.network().terms());
        assertEquals(expected.exactObjective(), actual.exactObjective());
        assertEquals(expected.nodes(), actual.nodes());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("problems")
    void aKilledRunContinuesWithOtherThreadsAndShuffledRows(Case problem) {
        Shelf all = new Shelf();
        Fit whole = fit(problem, problem.trainer().threads(2).checkpointEvery(Duration.ZERO), all);
        assertTrue(whole.isOptimal() && all.saves.size() > 6, () -> all.saves.size() + " saves");
        List<Case.Row> rows = new ArrayList<>(problem.rows());
        Collections.shuffle(rows, new Random(3));
        Case shuffled = problem.withRows(rows);
        for (int quarter : new int[] {1, 3}) {
            Shelf one = Shelf.holding(all.saves.get(all.saves.size() * quarter / 4));
            assertSame(whole, fit(shuffled, shuffled.trainer().threads(quarter), one));
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("problems")
    void stopsAtAnyMomentLoseNoTask(Case problem) {
        Fit whole = Audit.optimal(problem);
        Shelf shelf = new Shelf();
        Fit before = null;
        for (long polls = 0; before == null || !before.isOptimal(); polls += 1 + polls / 2) {
            Fit fit = fit(problem, stoppingAfter(polls, problem.trainer().threads(2)), shelf);
            assertEquals(StopReason.INTERRUPTED, fit.stoppedBy().orElse(StopReason.INTERRUPTED));
            assertTrue(fit.exactLowerBound().compareTo(whole.exactObjective()) <= 0);
            assertTrue(before == null || fit.lowerBound() >= before.lowerBound());
            before = fit;
        }
        assertSame(whole, fit(problem, problem.trainer(), shelf));
    }

    @Test
    void everyMethodSurvivesAStopOnDegenerateTables() {
        Seeds.repeat(60, "methods", random -> {
            Loss loss = Loss.parse(Case.pick(random, List.of("squared", "zero-one", "zero-one", "max")));
            int[] widths = Case.pick(random, List.of(new int[0], new int[] {1}, new int[] {2}, new int[] {2, 1}));
            Case problem = Case.random(random, 7, 1 + random.nextInt(2), loss, false, widths);
            Shelf shelf = new Shelf();
            fit(problem, stoppingAfter(random.nextInt(12), problem.trainer()), shelf);
            Fit whole = Audit.optimal(problem);
            assertEquals(
                    whole.exactObjective(),
                    fit(problem, problem.trainer(), shelf).exactObjective());
            assertTrue(fit(problem, problem.trainer(), shelf).isOptimal());
        });
    }

    @Test
    void aFinishedCheckpointAnswersWithNoTimeAndIsNotRewritten() {
        Shelf shelf = new Shelf();
        Fit whole = fit(PLAIN, PLAIN.trainer(), shelf);
        int saves = shelf.saves.size();
        Fit again = fit(PLAIN, PLAIN.trainer().timeLimit(Duration.ZERO), shelf);
        assertTrue(again.isOptimal());
        assertEquals(List.of(whole.nodes(), saves), List.of(again.nodes(), shelf.saves.size()));
    }

    @Test
    void aRunWithNoTimeShowsTheCheckpointAndKeepsItsTasks() {
        Shelf shelf = halfway(PLAIN, PLAIN.trainer());
        byte[] before = shelf.last();
        Fit look = fit(PLAIN, PLAIN.trainer().timeLimit(Duration.ZERO), shelf);
        assertTrue(look.nodes() > 0 && look.lowerBound() > 0 && !look.isOptimal());
        assertArrayEquals(before, shelf.last());
    }

    @Test
    void aWiderGapStopsSoonerAndSpoilsNothing() {
        Shelf shelf = halfway(PLAIN, PLAIN.trainer());
        List<String> notices = new ArrayList<>();
        Fit rough = fit(PLAIN, PLAIN.trainer().gap(0.9).onNotice(notices::add), shelf);
        assertEquals(StopReason.GAP, rough.stoppedBy().orElseThrow());
        assertTrue(notices.get(1).contains("with a gap of 0 to continue"), notices::toString);
        assertSame(Audit.optimal(PLAIN), fit(PLAIN, PLAIN.trainer(), shelf));
    }

    @Test
    void aSmallerGapIsRefusedUntilTheSearchHasFinished() {
        Shelf shelf = halfway(PLAIN, PLAIN.trainer().gap(0.2));
        String refusal = assertThrows(BadInputException.class, () -> fit(PLAIN, PLAIN.trainer(), shelf))
                .getMessage();
        assertTrue(refusal.contains("a gap of 0.2") && shelf.saves.size() == 1, refusal);
        assertFalse(fit(PLAIN, PLAIN.trainer().gap(0.2), shelf).isOptimal());
        Fit exact = fit(PLAIN, PLAIN.trainer(), shelf);
        assertEquals(Audit.optimal(PLAIN).exactObjective(), exact.exactLowerBound());
    }

    @Test
    void aLookAtAFinishedSearchWithASmallerGapLeavesItFinished() {
        Case series = Case.noisy(new Random(5), 100, 1, Loss.absolute(), 2);
        Shelf shelf = new Shelf();
        Fit rough = fit(series, series.trainer().gap(0.2), shelf);
        byte[] finished = shelf.last();
        fit(series, series.trainer().timeLimit(Duration.ZERO), shelf);
        assertArrayEquals(finished, shelf.last());
        assertSame(rough, fit(series, series.trainer().gap(0.2), shelf));
    }

    @Test
    void theSignOfOneLawHasOneRegionHoweverFewRowsAreOnOneSide() {
        Case law = Case.noisy(new Random(6), 40, 2, Loss.zeroOne()).withClass(List.of(0, 1), true, 30);
        Shelf shelf = new Shelf();
        assertSame(fit(law, law.trainer(), shelf), fit(law, law.trainer(), shelf));
    }

    @Test
    void theHeuristicGoesOnWhereNoProofIsInReach() {
        Case wide = Case.noisy(new Random(4), 60, 34, Loss.squared(), 2);
        Shelf first = new Shelf();
        fit(wide, wide.trainer().checkpointEvery(Duration.ZERO).stopWhen(() -> first.saves.size() >= 12), first);
        Shelf second = Shelf.holding(first.saves.get(3));
        fit(wide, wide.trainer().checkpointEvery(Duration.ZERO).stopWhen(() -> second.saves.size() >= 4), second);
        byte[] later = second.saves.get(3);
        assertTrue(first.saves.stream().anyMatch(save -> Arrays.equals(save, later)));
    }

    @Test
    void theOneInputProgramSaysWhatItKeeps() {
        Case series = Case.noisy(new Random(5), 100, 1, Loss.squared(), 2);
        List<String> notices = new ArrayList<>();
        Shelf shelf = new Shelf();
        Fit whole = fit(series, series.trainer().onNotice(notices::add), shelf);
        assertSame(whole, fit(series, series.trainer().onNotice(notices::add), shelf));
        assertTrue(
                notices.get(0).contains("no tasks to save") && notices.get(1).contains("finished"), notices::toString);
    }
}
