package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.Method;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.schedule.TreeSearch;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Bounds;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Shape;
import dev.stepnet.problem.Termination;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Oracle;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole fits on one input, against Algorithm 1, the general search and the plain recurrence. */
class SegmentationTest {
    private static Method.Outcome train(Case problem, Method method) {
        Problem prepared = Problem.of(problem.dataset(), problem.modelClass(), Meter.unlimited());
        RunContext run = new RunContext(prepared, RunSettings.quiet(0, 2, new Deadline(null, () -> false)), null);
        assertTrue(method.applies(run));
        return method.solve(run, new Bounds(Evaluation.ofConstant(prepared), BigFraction.ZERO, 0));
    }

    /** Smooth losses are evaluated in doubles, so their optimum is known only within a rounding. */
    private static void assertBounds(BigFraction lower, BigFraction optimum, Case problem) {
        boolean smooth =
                problem.loss().kind() == Loss.Kind.HUBER || problem.loss().kind() == Loss.Kind.LOGISTIC;
        Samples.assertAtMost(lower, smooth ? optimum.multiply(BigFraction.from(1 + 1e-12)) : optimum, problem);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "quantile:0.8", "huber:0.7", "logistic"})
    void degenerateTablesMatchAlgorithmOne(String name) {
        Loss loss = Loss.parse(name);
        boolean smooth = loss.kind() == Loss.Kind.HUBER || loss.kind() == Loss.Kind.LOGISTIC;
        Seeds.repeat(smooth ? 15 : 50, name, random -> {
            Case any = Case.random(random, 1 + random.nextInt(7), 2, loss, smooth, 1 + random.nextInt(3));
            Case problem = new Case(any.rows(), List.of(0), any.regressors(), any.widths(), true, loss, any.minRows());
            assertBounds(Audit.optimal(problem).exactLowerBound(), Oracle.optimum(problem), problem);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "quantile:0.3", "huber:0.5", "logistic"})
    void longerSeriesMatchTheGeneralSearch(String name) {
        Seeds.repeat(6, name, random -> {
            int breaks = 1 + random.nextInt(2);
            Case problem = Samples.series(random, breaks == 1 ? 300 : 50, Loss.parse(name), true, breaks);
            Fit fit = Audit.optimal(problem);
            Bounds general = train(problem, new TreeSearch()).bounds();
            assertBounds(fit.exactLowerBound(), general.incumbent().loss(), problem);
            assertBounds(general.lower(), fit.exactObjective(), problem);
        });
    }

    /** The program runs alone here, so that the general search cannot close a gap that it left. */
    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "quantile:0.9", "huber:0.5", "logistic"})
    void manyBreaksMatchThePlainRecurrence(String name) {
        Loss loss = Loss.parse(name);
        boolean quick = loss.kind() == Loss.Kind.SQUARED || loss.kind() == Loss.Kind.ZERO_ONE;
        Seeds.repeat(quick ? 20 : 6, name, random -> {
            Case problem = Samples.series(
                    random, quick ? 70 : 50, loss, loss.kind() == Loss.Kind.LOGISTIC, 2 + random.nextInt(9));
            Series series = Samples.prepare(problem);
            Problem objective = series.problem();
            Evaluation zero = Evaluation.of(objective, NetworkWeights.withoutNeurons(Affine.ZERO), Meter.unlimited());
            Segmentation program = new Segmentation(
                    objective,
                    new Shape(List.of(problem.widths()[0]), true, false, problem.minRows()),
                    series.points(),
                    new Incumbent<>(
                            zero, Evaluation::loss, objective.tolerance().forSearch(0)),
                    new Deadline(null, () -> false),
                    bounds -> {});
            assertEquals(Termination.EXHAUSTED, program.run(2), problem::toString);
            Bounds bounds = program.bounds();
            assertBounds(bounds.lower(), Samples.optimum(series), problem);
            assertEquals(
                    bounds.incumbent().loss(),
                    Evaluation.of(objective, bounds.incumbent().network(), Meter.unlimited())
                            .loss());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one"})
    void threadsAndRowOrderChangeNothing(String name) {
        Seeds.repeat(3, name, random -> {
            Case problem = Samples.series(random, name.equals("squared") ? 3000 : 150, Loss.parse(name), true, 4);
            List<Case.Row> shuffled = new ArrayList<>(problem.rows());
            Collections.shuffle(shuffled, random);
            Fit one = problem.trainer().threads(1).build().fit(problem.dataset());
            Fit three = problem.trainer()
                    .threads(3)
                    .build()
                    .fit(problem.withRows(shuffled).dataset());
            assertEquals(one.network(), three.network());
            assertEquals(one.exactLowerBound(), three.exactLowerBound());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "zero-one"})
    void aStopOrAGapLeavesATrueBound(String name) {
        Seeds.repeat(3, name, random -> {
            Case problem = Samples.series(random, name.equals("absolute") ? 150 : 2000, Loss.parse(name), true, 4);
            BigFraction optimum = Audit.optimal(problem).exactObjective();
            for (int polls = 1; polls < 200; polls *= 3) {
                AtomicInteger left = new AtomicInteger(polls);
                Fit fit = problem.trainer()
                        .stopWhen(() -> left.decrementAndGet() < 0)
                        .onProgress(progress -> assertTrue(progress.lowerBound() <= optimum.doubleValue()))
                        .build()
                        .fit(problem.dataset());
                Audit.assertTruthful(problem, fit);
                Samples.assertAtMost(fit.exactLowerBound(), optimum, problem);
            }
            Fit rough = problem.trainer().gap(0.05).build().fit(problem.dataset());
            Samples.assertAtMost(rough.exactLowerBound(), optimum, problem);
            assertTrue(rough.gap() <= 0.05);
        });
    }

    /** Squares of the small targets underflow beside the large one, which only the general search can get past. */
    @Test
    void targetsBeyondTheRangeOfDoublesAreStillProved() {
        List<String> targets = List.of("1e150", "1e-150", "2e-150", "9e-150", "8e-150", "7e-150");
        List<Case.Row> rows = IntStream.range(0, targets.size())
                .mapToObj(i ->
                        new Case.Row(List.of(BigDecimal.valueOf(i)), new BigDecimal(targets.get(i)), BigDecimal.ONE))
                .toList();
        Case problem = new Case(rows, List.of(0), List.of(), new int[] {2}, true, Loss.squared(), 1);
        assertBounds(Audit.optimal(problem).exactLowerBound(), Oracle.optimum(problem), problem);
    }
}
