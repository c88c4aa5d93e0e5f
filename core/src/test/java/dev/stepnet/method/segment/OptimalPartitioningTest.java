package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Estimate;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The pruned recurrence against trying every start, at every position and not just on the best path. */
class OptimalPartitioningTest {
    private static final Meter METER = Meter.unlimited();

    /** What the costs of the plain recurrence may lack, over a whole path. */
    private static final double ROUNDING = 1e-10;

    @ParameterizedTest
    @ValueSource(strings = {"squared", "quantile:0.2", "logistic"})
    void everyPositionGetsItsBestPath(String name) {
        Loss loss = Loss.parse(name);
        Seeds.repeat(name.equals("squared") ? 120 : 30, name, random -> {
            Case sample = Samples.series(random, 40 + random.nextInt(161), loss, true, 1);
            Case any = name.equals("squared") && sample.regressors().size() < 2 ? sample : Samples.constant(sample);
            Case problem = any.withClass(any.regressors(), true, Case.pick(random, List.of(1, 2, 5, 9, 20)));
            check(Samples.prepare(problem), Case.pick(random, List.of(0.02, 0.2, 1.0, 4.0)), random);
        });
    }

    /** A stop can come between the admission of a start and the first total that knows of it. */
    @Test
    void theBoundHoldsWhereverAStepIsCutShort() {
        Series jump = series(12, false, i -> i < 6 ? 0 : 100);
        Series series = new Series(jump.problem(), jump.points(), 3, jump.pieces());
        Costs costs = SquaredCosts.of(series, METER);
        double price = cost(costs, 0, series.end()) / 1000;
        boolean finished = false;
        for (int allowed = 0; !finished; allowed++) {
            OptimalPartitioning sweep =
                    new OptimalPartitioning(series, stoppingAfter(allowed, costs), price, new Slack(0, 0), METER);
            try {
                IntStream.range(0, series.end()).forEach(position -> sweep.advance());
                finished = true;
            } catch (Stopped e) {
                assertTrue(sweep.lower() <= price + ROUNDING, "the bound at " + sweep.reached());
            }
        }
    }

    private static Costs stoppingAfter(int estimates, Costs costs) {
        return new Costs() {
            private int left = estimates;

            @Override
            public Estimate estimate(int from, int to, double slack, Meter meter) {
                if (left-- == 0) {
                    throw new Stopped();
                }
                return costs.estimate(from, to, slack, meter);
            }

            @Override
            public long price(int from, int to) {
                return costs.price(from, to);
            }
        };
    }

    /** Each start of a smooth trend is the best for some level, which functional pruning leaves to skipping. */
    @Test
    void aSmoothTrendIsHandedOver() {
        Seeds.repeat(2, "trend", random -> check(series(900, false, i -> i + random.nextInt(2)), 3e4, random));
    }

    /** The starts are nearly tied, and a heavy last row asks which of them is the best at its own level. */
    @Test
    void functionalPruningKeepsTheBestStartForEveryLevel() {
        Seeds.repeat(400, "levels", random -> {
            List<Case.Row> rows = IntStream.rangeClosed(0, 20)
                    .mapToObj(i -> new Case.Row(
                            List.of(BigDecimal.valueOf(i)),
                            BigDecimal.valueOf(random.nextInt(100)),
                            BigDecimal.valueOf(i < 20 ? 1 : 1000)))
                    .toList();
            Series series =
                    Samples.prepare(new Case(rows, List.of(0), List.of(), new int[] {1}, true, Loss.squared(), 1));
            SquaredCosts costs = SquaredCosts.of(series, METER);
            double typical = cost(costs, 0, 20) / 20;
            double slack = typical * Case.pick(random, List.of(1e-9, 1.0));
            Starts starts = new FunctionalPruning(costs, new Slack(slack, 0), -1, 1, METER);
            double least = Double.POSITIVE_INFINITY;
            for (int start = 0; start <= 20; start++) {
                double total = (start == 0 ? 0 : cost(costs, 0, start)) + typical * (1 + start * random.nextDouble());
                starts.admit(start, total);
                least = Math.min(least, total + cost(costs, start, 21));
            }
            double lower = starts.best(21).lower();
            assertTrue(lower <= least + ROUNDING && least <= lower + 2 * slack + ROUNDING);
        });
    }

    private static Series series(int size, boolean linear, IntToDoubleFunction target) {
        List<Case.Row> rows = IntStream.range(0, size)
                .mapToObj(i -> new Case.Row(
                        List.of(BigDecimal.valueOf(i)),
                        BigDecimal.valueOf(Math.round(100 * target.applyAsDouble(i)), 2),
                        BigDecimal.ONE))
                .toList();
        return Samples.prepare(
                new Case(rows, List.of(0), linear ? List.of(0) : List.of(), new int[] {1}, true, Loss.squared(), 1));
    }

    /** The price is a multiple of what ten points typically cost. */
    private static void check(Series series, double multiple, Random random) {
        Costs costs = Segmentation.costs(series, METER);
        double typical = IntStream.rangeClosed(10, series.end())
                .mapToDouble(to -> cost(costs, to - 10, to))
                .average()
                .orElseThrow();
        double price = multiple * Math.max(typical, 1e-6);
        double slack = price * Case.pick(random, List.of(1e-10, 1e-10, 0.02));
        double[] least = plain(series, costs, price);
        OptimalPartitioning sweep = new OptimalPartitioning(series, costs, price, new Slack(slack, 0), METER);
        BlockBounds[] blocks = new BlockBounds[1];
        Samples.withCrew(jobs -> blocks[0] = new BlockBounds(series, costs, price, jobs));
        double optimum = least[series.end()] + ROUNDING;
        assertTrue(blocks[0].after(0) <= optimum);
        for (int end = 1; end <= series.end(); end++) {
            sweep.advance();
            assertTrue(sweep.lower() <= least[end] + ROUNDING, "the bound at " + end);
            assertTrue(sweep.lower() + blocks[0].after(end) <= optimum, "the bound on the whole at " + end);
            if (Double.isFinite(least[end])) {
                int[] path = sweep.path(end);
                assertTrue(IntStream.range(1, path.length).allMatch(i -> series.allows(path[i - 1], path[i])));
                double total = IntStream.range(1, path.length)
                        .mapToDouble(i -> cost(costs, path[i - 1], path[i]) + (i > 1 ? price : 0))
                        .sum();
                double error = 2 * slack * path.length + ROUNDING;
                assertEquals(least[end], total, error, "the path up to " + end);
                assertTrue(end < series.end() || total - sweep.lower() <= error, "the last bound");
            }
        }
    }

    private static double[] plain(Series series, Costs costs, double price) {
        double[] least = new double[series.end() + 1];
        Arrays.fill(least, 1, least.length, Double.POSITIVE_INFINITY);
        for (int to = 1; to <= series.end(); to++) {
            for (int from = 0; series.allows(from, to); from++) {
                least[to] = Math.min(least[to], least[from] + (from > 0 ? price : 0) + cost(costs, from, to));
            }
        }
        return least;
    }

    private static double cost(Costs costs, int from, int to) {
        return costs.estimate(from, to, 1e-13, METER).lower();
    }

    /** Trying every start would take 10,000 costs for each position. */
    @ParameterizedTest
    @CsvSource({"0, 1, 0", "5, 1, 0", "0, 0, 0", "5, 0, 0", "0, 1, 0.01"})
    void theWorkIsNearlyLinear(double jump, double noise, double slope) {
        int size = 20_000;
        for (boolean linear : List.of(false, true)) {
            Random random = new Random(1);
            Series series = series(size, linear, i -> jump * (i / 200 % 2) + noise * random.nextGaussian() + slope * i);
            SquaredCosts costs = SquaredCosts.of(series, METER);
            double price = 30 / series.problem().unit().doubleValue();
            Meter meter = Meter.unlimited();
            OptimalPartitioning sweep = new OptimalPartitioning(series, costs, price, new Slack(price / 1e6, 0), meter);
            IntStream.range(0, size).forEach(position -> sweep.advance());
            assertTrue(meter.used() < 80L * size * costs.price(0, 1), () -> "work " + meter.used());
        }
    }
}
