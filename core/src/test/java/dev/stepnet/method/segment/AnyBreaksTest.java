package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Breaks;
import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Oracle;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.Shelf;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole fits under a break cost, against Algorithm 1 and against every choice of breaks. */
class AnyBreaksTest {
    private static BigFraction exactly(double cost) {
        return Fractions.of(Fractions.shortestDecimal(cost));
    }

    /** Checks the objective against the network, row by row. */
    private static Fit fit(Case problem, double cost, UnaryOperator<Trainer.Builder> more) {
        Fit fit = more.apply(problem.trainer().breakCost(cost)).build().fit(problem.dataset());
        BigFraction objective = Audit.loss(problem, fit.network())
                .add(exactly(cost).multiply(fit.network().terms().size()));
        assertEquals(objective.doubleValue(), fit.objective(), 1e-10 * fit.objective() + 1e-13, problem::toString);
        assertTrue(fit.regions().stream().allMatch(region -> region.rows() >= problem.minRows()), problem::toString);
        return fit;
    }

    private static void assertProves(BigFraction optimum, Case problem, double cost) {
        Fit fit = fit(problem, cost, trainer -> trainer);
        assertTrue(fit.isOptimal(), () -> cost + ": " + fit.lowerBound() + ", " + fit.objective() + " for " + problem);
        Samples.assertAtMost(fit.exactLowerBound(), optimum.multiply(BigFraction.from(1 + 1e-12)), problem);
    }

    private static Case solvable(Case any) {
        List<Integer> regressors = any.loss().equals(Loss.zeroOne()) ? List.of() : any.regressors();
        return new Case(any.rows(), List.of(0), regressors, any.widths(), true, any.loss(), any.minRows());
    }

    /** One of the costs is what a break saves, at which two numbers of breaks tie. */
    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "zero-one", "quantile:0.8", "huber:0.7", "logistic", "poisson"})
    void degenerateTablesMatchAlgorithmOne(String name) {
        boolean smooth = List.of("huber:0.7", "logistic", "poisson").contains(name);
        Seeds.repeat(smooth ? 8 : 25, name, random -> {
            Case problem = solvable(Case.random(random, 1 + random.nextInt(7), 2, Loss.parse(name), smooth, 1));
            // The input has at most four values.
            List<BigFraction> losses = IntStream.rangeClosed(0, 3)
                    .mapToObj(width -> Oracle.optimum(width == 0 ? problem.withWidths() : problem.withWidths(width)))
                    .toList();
            int fewer = random.nextInt(3);
            double tie = losses.get(fewer).subtract(losses.get(fewer + 1)).doubleValue();
            for (double cost : List.of(tie > 1e-6 ? tie : 1, Case.pick(random, List.of(1e-6, 0.25, 0.5, 2.0, 1e300)))) {
                BigFraction optimum = IntStream.rangeClosed(0, 3)
                        .mapToObj(width -> losses.get(width).add(exactly(cost).multiply(width)))
                        .reduce(Fractions::min)
                        .orElseThrow();
                assertProves(optimum, problem, cost);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "zero-one", "quantile:0.9", "huber:0.5", "logistic"})
    void longerSeriesMatchEveryChoiceOfBreaks(String name) {
        boolean quick = name.equals("squared") || name.equals("zero-one");
        Seeds.repeat(quick ? 20 : 4, name, random -> {
            Case problem = Samples.series(random, quick ? 50 : 35, Loss.parse(name), name.equals("logistic"), 1);
            double cost = Case.pick(random, List.of(0.01, 0.5, 1.0, 1.5, 3.0));
            assertProves(Samples.optimum(Samples.prepare(problem), exactly(cost)), problem, cost);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:0.9"})
    void targetsAndWeightsTooLongForALongAreProved(String name) {
        Random random = new Random(1);
        double[] y = random.doubles(120).toArray();
        Arrays.setAll(y, row -> y[row] + 5 * (row / 30) + (row == 119 ? 1e14 : 0));
        Dataset data = Dataset.builder()
                .column("x", IntStream.range(0, y.length).asDoubleStream().toArray())
                .target(y)
                .weights(random.doubles(y.length, 0.5, 1).toArray())
                .build();
        Fit fit = Trainer.builder().loss(Loss.parse(name)).breakCost(3).build().fit(data);
        assertTrue(fit.isOptimal());
        assertEquals(
                List.of(30, 30, 30, 29, 1),
                fit.regions().stream().map(region -> region.rows()).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "zero-one", "logistic"})
    void countsAreRepeatedRows(String name) {
        Seeds.repeat(8, name, random -> {
            Case problem = Samples.constant(Samples.series(random, 40, Loss.parse(name), true, 3));
            int[] counts = random.ints(40, 1, 5).toArray();
            Case repeated = problem.withRows(IntStream.range(0, 40)
                    .boxed()
                    .flatMap(row ->
                            Collections.nCopies(counts[row], problem.rows().get(row)).stream())
                    .toList());
            Dataset counted = Dataset.builder()
                    .column("x0", problem.column(row -> row.x().get(0)))
                    .target(problem.column(Case.Row::y))
                    .weights(problem.column(Case.Row::weight))
                    .counts(IntStream.of(counts).asDoubleStream().toArray())
                    .build();
            Trainer.Builder trainer = problem.trainer().minRows(1 + random.nextInt(20));
            for (Trainer each : List.of(trainer.build(), trainer.breakCost(0.5).build())) {
                double objective = each.fit(repeated.dataset()).objective();
                Fit fit = each.fit(counted);
                assertTrue(fit.isOptimal());
                assertEquals(objective, fit.objective(), 1e-6 * objective + 1e-7, problem::toString);
            }
        });
    }

    private static Case steps(Random random, int size, int length, Loss loss, int minRows) {
        List<Case.Row> rows = IntStream.range(0, size)
                .mapToObj(i -> new Case.Row(
                        List.of(BigDecimal.valueOf(i)),
                        BigDecimal.valueOf(i / length % 2 * 1000L + random.nextInt(100), 2),
                        BigDecimal.ONE))
                .toList();
        return new Case(rows, List.of(0), List.of(), new int[] {1}, true, loss, minRows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "huber:0.5"})
    void aStopLeavesATrueBoundAndAFairNetwork(String name) {
        Case problem = steps(new Random(1), name.equals("absolute") ? 600 : 240, 30, Loss.parse(name), 4);
        Fit best = fit(problem, 3, trainer -> trainer);
        int fair = 0;
        for (int polls = 1; polls < 300; polls *= 2) {
            AtomicInteger left = new AtomicInteger(polls);
            Fit fit = fit(
                    problem,
                    3,
                    trainer -> trainer.stopWhen(() -> left.decrementAndGet() < 0)
                            .onProgress(progress -> assertTrue(progress.lowerBound() <= best.objective())));
            Samples.assertAtMost(fit.exactLowerBound(), best.exactObjective(), problem);
            fair += !fit.isOptimal() && fit.gap() < 0.5 && fit.objective() < 1.01 * best.objective() ? 1 : 0;
        }
        assertTrue(fair > 0);
        Fit rough = fit(problem, 3, trainer -> trainer.gap(0.05));
        Samples.assertAtMost(rough.exactLowerBound(), best.exactObjective(), problem);
        assertTrue(rough.gap() <= 0.05);
    }

    @Test
    void thousandsOfBreaksAreFoundWhateverTheThreadsAndTheOrderOfTheRows() {
        Case problem = steps(new Random(2), 15_000, 5, Loss.squared(), 1);
        Dataset data = problem.dataset();
        Shelf shelf = new Shelf();
        Fit fit = problem.trainer()
                .breakCost(3)
                .threads(3)
                .checkpoint(shelf)
                .build()
                .fit(data);
        assertTrue(fit.isOptimal());
        assertEquals(
                IntStream.range(1, 3000)
                        .mapToObj(i -> BigDecimal.valueOf(5 * i - 1))
                        .toList(),
                Breaks.of(fit, data).list().stream()
                        .map(found -> found.below().setScale(0))
                        .toList());
        assertEquals(BigFraction.of(-9, 2), fit.network().layers().get(0).get(0).bias());
        assertEquals(fit.exactObjective(), fit.lossOn(data).add(3 * 2999));

        List<Case.Row> shuffled = new ArrayList<>(problem.rows());
        Collections.shuffle(shuffled, new Random(3));
        Dataset other = problem.withRows(shuffled).dataset();
        Trainer.Builder alone = problem.trainer().breakCost(3).threads(1);
        assertEquals(fit.network(), alone.build().fit(other).network());
        Fit resumed = alone.checkpoint(shelf).stopWhen(() -> true).build().fit(other);
        assertTrue(resumed.isOptimal());
        assertEquals(fit.exactObjective(), resumed.exactObjective());
    }

    @Test
    void aStoppedRunIsFinishedFromItsCheckpoint() {
        Case problem = steps(new Random(4), 200, 25, Loss.huber(0.5), 1);
        Shelf shelf = new Shelf();
        AtomicInteger left = new AtomicInteger(10);
        Fit stopped = fit(problem, 3, trainer -> trainer.checkpoint(shelf).stopWhen(() -> left.decrementAndGet() < 0));
        assertFalse(stopped.isOptimal());
        Fit resumed = fit(problem, 3, trainer -> trainer.checkpoint(shelf));
        assertTrue(resumed.isOptimal());
        assertEquals(7, resumed.network().terms().size());
        assertThrows(BadInputException.class, () -> fit(problem, 4, trainer -> trainer.checkpoint(shelf)));
    }

    @Test
    void whatCannotBeSolvedIsRefused() {
        Case problem = Samples.constant(Samples.series(new Random(5), 20, Loss.zeroOne(), true, 1));
        for (UnaryOperator<Trainer.Builder> more : List.<UnaryOperator<Trainer.Builder>>of(
                trainer -> trainer.loss(Loss.max()),
                trainer -> trainer.loss(Loss.squared()).ridge(1),
                trainer -> trainer.common(List.of("x2")),
                trainer -> trainer.inputs(List.of("x0", "x1")),
                trainer -> trainer.regressors(List.of("x0")),
                Trainer.Builder::noBase)) {
            String message = assertThrows(BadInputException.class, () -> fit(problem, 1, more))
                    .getMessage();
            assertTrue(message.contains("break cost"), message);
        }
    }
}
