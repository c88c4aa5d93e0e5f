package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectorTest {
    private static final Trainer PLAIN = Trainer.builder().noTimeLimit().build();

    private static Dataset series(double... y) {
        return Dataset.builder()
                .column("x", IntStream.range(0, y.length).asDoubleStream().toArray())
                .target(y)
                .build();
    }

    private static List<BigFraction> heldOut(Selection selection) {
        return selection.path().stream()
                .map(step -> step.heldOutLoss().orElseThrow())
                .toList();
    }

    private static Case rescaled(Case problem, String target, String offset, String weights) {
        return problem.withRows(problem.rows().stream()
                .map(row -> new Case.Row(
                        row.x(),
                        row.y().multiply(new BigDecimal(target)).add(new BigDecimal(offset)),
                        row.weight().multiply(new BigDecimal(weights))))
                .toList());
    }

    @Test
    void aFoldMayTrainOnRowsWithoutWeight() {
        Dataset data = Dataset.builder()
                .column("x", 1, 2, 3, 4, 5, 6)
                .target(0, 0, 5, 5, 5, 5)
                .weights(0, 0, 1, 1, 1, 1)
                .build();
        Selection selection =
                Selector.widthsUpTo(0).crossValidatedInTimeOrder(2).select(PLAIN, data);
        assertEquals(List.of(BigFraction.of(50)), heldOut(selection));
    }

    private static Dataset threeColumns() {
        return Dataset.builder()
                .column("a", 3, 1, 4, 1, 5, 9, 2, 6)
                .column("x", 0, 1, 2, 3, 4, 5, 6, 7)
                .column("b", 2, 7, 1, 8, 2, 8, 1, 8)
                .target(0, 2, 0, 2, 10, 12, 10, 12)
                .build();
    }

    @Test
    void bicChargesForTheChoiceOfColumns() {
        Candidate stump = Selector.widthsUpTo(1)
                .select(Trainer.builder().maxInputs(1).build(), threeColumns())
                .chosen();
        assertEquals(4, stump.parameters());
        assertEquals(
                8 * (1 + Math.log(2 * Math.PI)) + 4 * Math.log(8) + 2 * Math.log(3),
                stump.bic().orElseThrow(),
                1e-9);
    }

    @Test
    void eachWidthIsTriedWithEachLimitThatTheColumnsAllow() {
        Dataset data = threeColumns();
        List<Candidate> path =
                Selector.widthsUpTo(2).inputsUpTo(9).select(PLAIN, data).path();
        assertEquals(
                List.of("0/0", "1/1", "1/2", "1/3", "2/1", "2/2", "2/3"),
                path.stream()
                        .map(step -> step.width() + "/" + step.maxInputs().orElse(0))
                        .toList());
        for (Candidate step : path.subList(1, path.size())) {
            Trainer alone = Trainer.builder()
                    .layers(step.width())
                    .maxInputs(step.maxInputs().orElseThrow())
                    .build();
            assertEquals(
                    0, alone.fit(data).exactObjective().compareTo(step.fit().exactObjective()));
        }
    }

    @Test
    void bicIsTheGaussianOneWithBreaksAndVarianceCounted() {
        Selection selection = Selector.widthsUpTo(1).select(PLAIN, series(0, 2, 0, 2, 10, 12, 10, 12));
        double constant = 8 * (1 + Math.log(2 * Math.PI));
        assertEquals(
                List.of(2, 4),
                selection.path().stream().map(Candidate::parameters).toList());
        assertEquals(
                constant + 8 * Math.log(26) + 2 * Math.log(8),
                selection.path().get(0).bic().orElseThrow(),
                1e-9);
        assertEquals(constant + 4 * Math.log(8), selection.path().get(1).bic().orElseThrow(), 1e-9);
        assertEquals(1, selection.chosen().width());
        assertEquals(Optional.empty(), selection.stoppedBy());
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "quantile:0.7"})
    void theChoiceDoesNotDependOnUnits(String loss) {
        Seeds.repeat(4, loss, random -> {
            Case problem = Case.noisy(random, 40, 1, Loss.parse(loss), 1);
            Trainer trainer = problem.trainer().build();
            for (Selector selector :
                    List.of(Selector.widthsUpTo(3), Selector.widthsUpTo(3).crossValidated(3, 1))) {
                int chosen =
                        selector.select(trainer, problem.dataset()).chosen().width();
                for (Case other : List.of(
                        rescaled(problem, "3.7e-200", "0", "12"), rescaled(problem, "1e200", "1e205", "0.001"))) {
                    assertEquals(
                            chosen,
                            selector.select(trainer, other.dataset()).chosen().width());
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "huber:1", "zero-one", "logistic"})
    void aClearStepIsChosen(String loss) {
        Case problem = Case.noisy(new Random(1), 300, 1, Loss.parse(loss), 1);
        Selection selection = Selector.widthsUpTo(1).select(problem.trainer().build(), problem.dataset());
        assertEquals(1, selection.chosen().width());
    }

    @Test
    void ofPerfectFitsTheNarrowestWinsButNotOneThatCopiesTheRows() {
        assertEquals(
                1,
                Selector.widthsUpTo(3)
                        .select(PLAIN, series(3, 3, 3, 3, 7, 7, 7, 7))
                        .chosen()
                        .width());
        Selection tiny = Selector.widthsUpTo(3).select(PLAIN, series(3, 8, 2, 9));
        assertEquals(0, tiny.chosen().width());
        assertTrue(tiny.path().get(3).bic().isEmpty());
    }

    @Test
    void leavingOneOutPredictsEachRowFromTheOthers() {
        // The others' means are 5, 4 and 3.
        Selection selection = Selector.widthsUpTo(0).crossValidated(3, 9).select(PLAIN, series(2, 4, 6));
        assertEquals(List.of(BigFraction.of(18)), heldOut(selection));
        Trainer largest = Trainer.builder().loss(Loss.max()).build();
        assertEquals(
                List.of(BigFraction.of(3)),
                heldOut(Selector.widthsUpTo(0).crossValidated(3, 9).select(largest, series(2, 4, 6))));
    }

    @Test
    void inTimeOrderNoFoldSeesTheFuture() {
        // 1 predicts 3, and their mean predicts 8.
        Selection selection =
                Selector.widthsUpTo(0).crossValidatedInTimeOrder(2).select(PLAIN, series(1, 1, 3, 3, 8, 8));
        assertEquals(List.of(BigFraction.of(2 * 4 + 2 * 36)), heldOut(selection));
        assertEquals(4, selection.heldOutRows());
    }

    @Test
    void foldsDependOnTheSeedButNotOnTheRowsOrder() {
        Case problem = Case.noisy(new Random(2), 50, 1, Loss.squared(), 1);
        List<Case.Row> shuffled = new ArrayList<>(problem.rows());
        Collections.shuffle(shuffled, new Random(3));
        Selector selector = Selector.widthsUpTo(2);
        List<BigFraction> first = heldOut(selector.crossValidated(4, 1).select(PLAIN, problem.dataset()));
        assertEquals(
                first,
                heldOut(selector.crossValidated(4, 1)
                        .select(PLAIN, problem.withRows(shuffled).dataset())));
        assertNotEquals(first, heldOut(selector.crossValidated(4, 2).select(PLAIN, problem.dataset())));
    }

    @Test
    void aFoldMayLackALabelOrHaveFewerRowsThanARegionNeeds() {
        Dataset data = Dataset.builder()
                .column("x", 1, 2, 3, 4, 5, 6)
                .labels(List.of("ash", "ash", "ash", "elm", "elm", "elm"))
                .build();
        Selection selection = Selector.widthsUpTo(1)
                .crossValidatedInTimeOrder(5)
                .select(Trainer.builder().minRows(3).build(), data);
        assertEquals(List.of("ash", "elm"), selection.chosen().fit().network().labels());
        assertEquals(BigFraction.of(3), heldOut(selection).get(0));
    }

    @Test
    void theSearchForAPenaltyStartsAtAConstantAndEndsPastTheBest() {
        Case problem = Case.noisy(new Random(4), 60, 1, Loss.squared(), 1);
        Selection selection = Selector.penalties().select(PLAIN, problem.dataset());
        List<Candidate> path = selection.path();
        assertEquals(0, path.get(0).width());
        assertEquals(selection.chosen(), path.get(path.size() - 3));
        assertEquals(
                Collections.min(heldOut(selection)),
                selection.chosen().heldOutLoss().orElseThrow());

        Selection other = Selector.penalties()
                .select(PLAIN, rescaled(problem, "37", "5", "1").dataset());
        assertEquals(
                37,
                other.chosen().penalty().orElseThrow()
                        / selection.chosen().penalty().orElseThrow(),
                0.1);
    }

    @Test
    void aStopLeavesTheFirstCandidateAndSaysSo() {
        Dataset data = series(1, 2, 9, 8, 3, 2);
        Selection late = Selector.widthsUpTo(3)
                .select(Trainer.builder().timeLimit(Duration.ZERO).build(), data);
        assertEquals(1, late.path().size());
        assertEquals(Optional.of(StopReason.TIME_LIMIT), late.stoppedBy());

        List<Candidate> heard = new ArrayList<>();
        Selection cut = Selector.widthsUpTo(3)
                .onCandidate(heard::add)
                .select(Trainer.builder().stopWhen(() -> heard.size() == 2).build(), data);
        assertEquals(heard, cut.path());
        assertEquals(2, heard.size());
        assertEquals(Optional.of(StopReason.INTERRUPTED), cut.stoppedBy());
    }

    @Test
    void refusesWhatItCannotDo() {
        assertThrows(BadInputException.class, () -> Selector.widthsUpTo(-1));
        assertThrows(BadInputException.class, () -> Selector.penalties(1, 0));
        assertThrows(BadInputException.class, () -> Selector.widthsUpTo(1).crossValidated(1, 0));
        assertThrows(
                BadInputException.class,
                () -> Selector.widthsUpTo(1).crossValidated(4, 0).select(PLAIN, series(2, 4, 6)));
    }

    private static double bic(String loss) {
        return Selector.widthsUpTo(0)
                .select(Trainer.builder().loss(Loss.parse(loss)).build(), series(-5, -1, 0, 1, 5))
                .chosen()
                .bic()
                .orElseThrow();
    }

    @Test
    void huberNoiseRunsFromLaplacesToNormal() {
        assertEquals(bic("absolute"), bic("huber:1e-7"), 1e-4);
        assertEquals(bic("squared"), bic("huber:25"), 1e-4);
        assertEquals(bic("squared"), bic("huber:1000"), 1e-4);
        // From a numerical integral of the density.
        assertEquals(29.27649, bic("huber:2"), 1e-4);
    }

    @Test
    void aStopSkipsTheFoldsLeftAndTheirCandidateIsNotChosen() {
        List<Candidate> heard = new ArrayList<>();
        Selector selector = Selector.widthsUpTo(1).crossValidated(3, 0).onCandidate(heard::add);
        Dataset data = series(0, 0, 0, 9, 9, 9);
        Selection none = selector.select(Trainer.builder().stopWhen(() -> true).build(), data);
        assertEquals(Optional.empty(), none.chosen().heldOutLoss());

        heard.clear();
        AtomicInteger asked = new AtomicInteger();
        Selection cut = selector.select(
                Trainer.builder()
                        .stopWhen(() -> !heard.isEmpty() && asked.incrementAndGet() > 2)
                        .build(),
                data);
        assertEquals(Optional.empty(), cut.path().get(1).heldOutLoss());
        assertEquals(0, cut.chosen().width());
        assertEquals(Optional.of(StopReason.INTERRUPTED), cut.stoppedBy());
    }
}
