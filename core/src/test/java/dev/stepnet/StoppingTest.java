package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wherever a run is stopped, its network is as reported and its bound is true. */
class StoppingTest {
    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "huber:0.5", "logistic", "poisson"})
    void aStopAtAnyMomentLeavesATrueBound(String loss) {
        Seeds.repeat(2, loss, random -> {
            Case plain = Case.noisy(random, 40, 1 + random.nextInt(2), Loss.parse(loss), 2);
            Case problem = plain.withClass(List.of(), random.nextBoolean(), 1 + random.nextInt(3));
            Fit whole = Audit.optimal(problem);
            for (long polls = 0; polls < 5000; polls = 3 * polls + 1) {
                AtomicLong left = new AtomicLong(polls);
                Fit fit = problem.trainer()
                        .stopWhen(() -> left.getAndDecrement() <= 0)
                        .build()
                        .fit(problem.dataset());
                Audit.assertTruthful(problem, fit);
                assertTrue(fit.exactLowerBound().compareTo(whole.exactObjective()) <= 0);
                assertEquals(StopReason.INTERRUPTED, fit.stoppedBy().orElse(StopReason.INTERRUPTED));
            }
        });
    }

    @Test
    void noTimeAtAllStillGivesANetwork() {
        Case problem = Case.noisy(new Random(1), 20_000, 3, Loss.squared(), 2);
        Fit fit = problem.trainer().timeLimit(Duration.ZERO).build().fit(problem.dataset());
        Audit.assertTruthful(problem, fit);
        assertEquals(StopReason.TIME_LIMIT, fit.stoppedBy().orElseThrow());
    }

    private static Fit stoppedAtOnce(Case problem) {
        Fit fit = problem.trainer().timeLimit(Duration.ZERO).build().fit(problem.dataset());
        Audit.assertTruthful(problem, fit);
        return fit;
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "quantile:0.9", "max", "huber:0.5", "logistic", "poisson"})
    void aStoppedFitIsNoWorseThanOneWithoutNeurons(String loss) {
        Seeds.repeat(6, loss, random -> {
            int columns = 1 + random.nextInt(15);
            Case plain =
                    Case.noisy(random, 150, columns, Loss.parse(loss), new int[][] {{2}, {2, 2}}[random.nextInt(2)]);
            List<Integer> regressors = plain.inputs().subList(0, random.nextInt(columns + 1));
            double alone = Audit.optimal(plain.withWidths().withClass(regressors, true, 1))
                    .objective();
            Case problem = plain.withClass(regressors, random.nextBoolean(), 1 + random.nextInt(20));
            assertTrue(stoppedAtOnce(problem).objective() <= alone * (1 + 1e-3) + 1e-3, problem::toString);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 4000})
    void aStoppedClassifierIsNoWorseThanARoughLinearRule(int rows) {
        Case plain = Case.noisy(new Random(7), rows, 25, Loss.zeroOne(), 1);
        long errorsOfTheTruth = plain.rows().stream()
                .filter(row ->
                        (row.x().stream().mapToDouble(BigDecimal::doubleValue).sum() > 5)
                                != (row.y().signum() > 0))
                .count();
        for (Case problem : List.of(
                plain,
                plain.withWidths(3, 2),
                plain.withClass(List.of(), false, 5),
                plain.withWidths().withClass(plain.inputs(), true, 1))) {
            assertTrue(stoppedAtOnce(problem).objective() <= 1.15 * errorsOfTheTruth);
        }
        assertTrue(stoppedAtOnce(plain.withLoss(Loss.logistic())).objective() < 0.35 * rows);
    }

    @Test
    void lossesNeverRiseWithTheWidthOfAStoppedSelection() {
        Case problem = Case.noisy(new Random(8), 60, 3, Loss.squared(), 1);
        AtomicBoolean hurried = new AtomicBoolean();
        AtomicLong asked = new AtomicLong();
        Thread caller = Thread.currentThread();
        // The selection asks first whether to go on, and then the fit is stopped at once.
        Trainer trainer = problem.trainer()
                .stopWhen(() -> hurried.get() && caller.equals(Thread.currentThread()) && asked.getAndIncrement() > 0)
                .build();
        List<Candidate> path = Selector.widthsUpTo(3)
                .onCandidate(candidate -> {
                    hurried.set(candidate.width() >= 1);
                    asked.set(0);
                })
                .select(trainer, problem.dataset())
                .path();
        assertEquals(
                List.of(true, true, false, false),
                path.stream().map(each -> each.fit().isOptimal()).toList());
        for (int width = 1; width <= 3; width++) {
            assertTrue(path.get(width).fit().objective()
                    <= path.get(width - 1).fit().objective());
        }
    }

    @Test
    void interruptingTheThreadIsAStopAndStaysSet() {
        Case problem = Case.noisy(new Random(2), 500, 6, Loss.zeroOne(), 3);
        Fit fit = problem.trainer()
                .onProgress(progress -> Thread.currentThread().interrupt())
                .build()
                .fit(problem.dataset());
        assertTrue(Thread.interrupted());
        assertEquals(StopReason.INTERRUPTED, fit.stoppedBy().orElseThrow());
    }

    @Test
    void aGapEndsTheSearchEarlyWithATrueBound() {
        Case problem = Case.noisy(new Random(3), 150, 2, Loss.squared(), 2);
        Fit whole = Audit.optimal(problem);
        Fit early = problem.trainer().gap(0.3).build().fit(problem.dataset());
        assertEquals(StopReason.GAP, early.stoppedBy().orElseThrow());
        assertTrue(early.gap() <= 0.3 && early.nodes() < whole.nodes());
        assertTrue(early.exactLowerBound().compareTo(whole.exactObjective()) <= 0);
    }

    @Test
    void everyReportBracketsTheOptimum() {
        Case problem = Case.noisy(new Random(4), 200, 3, Loss.zeroOne(), 1);
        List<Progress> reports = new ArrayList<>();
        Fit fit = problem.trainer().onProgress(reports::add).build().fit(problem.dataset());
        assertTrue(reports.stream()
                .allMatch(report -> report.lowerBound() <= fit.objective() && report.objective() >= fit.objective()));
        assertEquals(fit.objective(), reports.get(reports.size() - 1).objective());
    }

    @Test
    void aSeparableTableIsRecognisedInAnyDimension() {
        Case noisy = Case.noisy(new Random(5), 400, 60, Loss.zeroOne(), 1);
        Case problem = noisy.withRows(noisy.rows().stream()
                .map(row -> new Case.Row(
                        row.x(),
                        BigDecimal.valueOf(
                                row.x().stream()
                                                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                                                        .signum()
                                                > 0
                                        ? 1
                                        : 0),
                        row.weight()))
                .toList());
        assertEquals(0, Audit.optimal(problem).objective());
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "zero-one"})
    void beyondAnyProofAWideDeepNetworkStillLearns(String loss) {
        Case problem = Case.noisy(new Random(6), 600, 40, Loss.parse(loss), 20, 4);
        double constant = Audit.optimal(problem.withWidths().withClass(List.of(), true, 1))
                .objective();
        AtomicBoolean learned = new AtomicBoolean();
        Fit fit = problem.trainer()
                .onProgress(progress -> learned.compareAndSet(false, progress.objective() < 0.6 * constant))
                .stopWhen(learned::get)
                .build()
                .fit(problem.dataset());
        Audit.assertTruthful(problem, fit);
        assertTrue(fit.objective() < 0.6 * constant);
        assertEquals(0, fit.lowerBound());
    }
}
