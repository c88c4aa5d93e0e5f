package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.ForkJoin;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pruned steps of the recurrence against trying every start, at every end and not just on the best path. */
class SweepTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStepFindsTheBestStartForEveryEnd(boolean functional) {
        Seeds.repeat(functional ? 40 : 15, functional, random -> {
            Case sample = Samples.series(random, 50 + random.nextInt(251), Loss.squared(), false, 1);
            Case problem = functional ? Samples.constant(sample) : sample;
            Samples.withCrew(jobs -> checkSteps(random, problem, functional, jobs));
        });
    }

    private static void checkSteps(Random random, Case problem, boolean functional, ForkJoin jobs) {
        Series series = Samples.prepare(problem);
        SquaredCosts costs = SquaredCosts.of(series, jobs.meter());
        int size = series.end() + 1;
        double typical = IntStream.range(5, size)
                .mapToDouble(to -> costs.estimate(to - 5, to, 0, jobs.meter()).lower())
                .sorted()
                .toArray()[size / 3];
        double slack = typical * Case.pick(random, List.of(1e-9, 1e-9, 0.05));
        double[] totals = new double[size];
        int[] starts = {0};
        for (int layer = 0; layer < 4; layer++) {
            int[] ends = IntStream.range(1, size)
                    .filter(end -> random.nextInt(8) > 0)
                    .toArray();
            double[] next = new double[size];
            Arrays.fill(next, Double.POSITIVE_INFINITY);
            Sweep.Step step = new Sweep.Step(totals, starts, ends, slack, next, new int[size]);
            if (functional) {
                assertTrue(FunctionalPruning.run(series, costs, step, jobs));
            } else {
                RunSkipping.run(series, costs, step, jobs);
            }
            for (int end : ends) {
                checkEnd(series, costs, step, end, problem);
            }
            totals = next;
            starts = Arrays.stream(ends)
                    .filter(end -> Double.isFinite(next[end]))
                    .toArray();
        }
    }

    private static void checkEnd(Series series, Costs costs, Sweep.Step step, int end, Case problem) {
        double least = Arrays.stream(step.starts())
                .filter(start -> series.allows(start, end))
                .mapToDouble(start -> total(costs, step, start, end))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        assertTrue(step.next()[end] <= least * (1 + 1e-15) + step.slack() / 100, problem::toString);
        if (Double.isFinite(least)) {
            assertTrue(series.allows(step.chosen()[end], end), problem::toString);
            double attained = total(costs, step, step.chosen()[end], end);
            assertEquals(attained, step.next()[end], 2 * step.slack() + 1e-14 * attained + 1e-250, problem::toString);
        } else {
            assertEquals(least, step.next()[end]);
        }
    }

    private static double total(Costs costs, Sweep.Step step, int start, int end) {
        return step.totals()[start]
                + costs.estimate(start, end, step.slack() / 100, Meter.unlimited())
                        .lower();
    }

    @ParameterizedTest
    @ValueSource(strings = {"max", "quantile:0.2", "logistic"})
    void aSweepAloneFindsTheOptimum(String loss) {
        Seeds.repeat(6, loss, random -> {
            Case sample = Samples.constant(Samples.series(random, 50, Loss.parse(loss), true, 4));
            Case problem = sample.withRows(sample.rows().stream()
                    .map(row -> new Case.Row(row.x(), row.y(), BigDecimal.ONE))
                    .toList());
            Series series = Samples.prepare(problem);
            double optimum =
                    Samples.optimum(series).divide(series.problem().unit()).doubleValue();
            Samples.withCrew(jobs -> {
                Sweep sweep =
                        new Sweep(series, Segmentation.costs(series, jobs.meter()), everywhere(series), 1e-12, jobs);
                BigFraction attained = Samples.cost(series, sweep.bestPath(series.end(), 5, 5));
                assertTrue(sweep.lower() <= optimum * (1 + 1e-14), problem::toString);
                assertEquals(
                        attained.divide(series.problem().unit()).doubleValue(), sweep.lower(), 1e-9, problem::toString);
            });
        });
    }

    private static BitSet[] everywhere(Series series) {
        BitSet[] places = new BitSet[series.pieces() + 1];
        Arrays.setAll(places, k -> new BitSet());
        IntStream.range(1, series.pieces()).forEach(k -> places[k].set(1, series.end()));
        return places;
    }

    @Test
    void keepingFewLayersGivesTheSamePath() {
        Seeds.repeat(20, "layers", random -> {
            Series labels = Samples.prepare(Samples.series(random, 120, Loss.zeroOne(), false, 7));
            Series numbers = Samples.prepare(Samples.series(random, 120, Loss.squared(), true, 7));
            BitSet[] places = everywhere(numbers);
            int kept = 1 + random.nextInt(3);
            Samples.withCrew(jobs -> {
                Costs costs = SquaredCosts.of(numbers, jobs.meter());
                assertArrayEquals(
                        new LabelRecurrence(labels, jobs.meter()).bestPath(labels.end(), 8, 8),
                        new LabelRecurrence(labels, jobs.meter()).bestPath(labels.end(), 8, kept));
                assertEquals(
                        Samples.cost(
                                        numbers,
                                        new Sweep(numbers, costs, places, 1e-13, jobs).bestPath(numbers.end(), 8, 8))
                                .doubleValue(),
                        Samples.cost(
                                        numbers,
                                        new Sweep(numbers, costs, places, 1e-13, jobs).bestPath(numbers.end(), 8, kept))
                                .doubleValue(),
                        1e-8);
            });
        });
    }

    /** Were ties kept, each end would try every start before it. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPlateauTakesLittleWork(boolean functional) {
        int size = 5000;
        List<Case.Row> rows = IntStream.range(0, size)
                .mapToObj(
                        i -> new Case.Row(List.of(BigDecimal.valueOf(i)), BigDecimal.valueOf(i / 2000), BigDecimal.ONE))
                .toList();
        Series series = Samples.prepare(new Case(rows, List.of(0), List.of(), new int[] {2}, true, Loss.squared(), 1));
        int[] all = IntStream.range(0, size).toArray();
        Sweep.Step step = new Sweep.Step(new double[size], all, all, 1e-9, new double[size], new int[size]);
        Samples.withCrew(jobs -> {
            SquaredCosts costs = SquaredCosts.of(series, Meter.unlimited());
            if (functional) {
                assertTrue(FunctionalPruning.run(series, costs, step, jobs));
            } else {
                RunSkipping.run(series, costs, step, jobs);
            }
            assertTrue(
                    jobs.meter().used() < 100L * size * costs.price(0, 1),
                    () -> "work " + jobs.meter().used());
        });
    }
}
