package dev.stepnet.method.stepwise;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.TiedCase;
import dev.stepnet.testing.TiedOracle;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No duals, good or wild, may bound above the oracle's optimum. */
class DualBoundTest {
    private int tight;

    private void assertBelow(TiedCase tied, BigFraction optimum, double bound) {
        BigFraction proved = BigFraction.from(bound).multiply(tied.problem().unit());
        assertTrue(
                proved.compareTo(optimum.multiply(BigFraction.from(1 + 1e-14))) <= 0,
                () -> proved.doubleValue() + " is above " + optimum.doubleValue() + " for " + tied);
        tight += optimum.signum() > 0 && proved.doubleValue() > 0.99 * optimum.doubleValue() ? 1 : 0;
    }

    @ParameterizedTest
    @CsvSource({"squared, 50", "logistic, 20", "poisson, 25"})
    void theBoundHolds(String loss, int tables) {
        Seeds.repeat(tables, "duals " + loss, random -> {
            int width = 1 + random.nextInt(2);
            TiedCase any = TiedCase.of(
                    Case.random(
                            random,
                            5,
                            1 + random.nextInt(2),
                            Loss.parse(loss),
                            !loss.equals("squared") || width > 1,
                            width),
                    random);
            TiedCase tied = new TiedCase(
                    any.plain(), any.common(), Case.pick(random, List.of(0.05, 1.0, 20.0)), any.maxInputs());
            BigFraction optimum = TiedOracle.optimum(tied);
            Problem problem = tied.problem();
            Meter meter = Meter.unlimited();
            SortedColumns columns = new SortedColumns(problem, meter);
            Stepwise search = new Stepwise(columns, tied.modelClass(), meter);
            search.path();
            double[] best = {0};
            search.bound(problem, 500_000, bound -> best[0] = bound);
            assertBelow(tied, optimum, best[0]);
            DualBound duals = new DualBound(
                    problem,
                    tied.modelClass().inputs().stream().map(columns::direction).toList(),
                    meter);
            for (int guess = 0; guess < 20; guess++) {
                assertBelow(
                        tied,
                        optimum,
                        duals.of(random.doubles(5, -1, 1).toArray()).lower());
            }
        });
        assertTrue(tight > tables / 5, "the bound is often near the optimum");
    }

    /** On a tiny table a round is far slower than the work that it counts, so a stalled bound must not use its budget. */
    @Test
    void aBoundThatHasStalledEnds() {
        Seeds.repeat(40, "stalled", random -> {
            TiedCase any = TiedCase.of(Case.random(random, 7, 1, Loss.squared(), true, 2), random);
            TiedCase tied = new TiedCase(any.plain().withClass(List.of(0), false, 3), List.of(), 2.5, 0);
            Meter meter = Meter.unlimited();
            Stepwise search = new Stepwise(new SortedColumns(tied.problem(), meter), tied.modelClass(), meter);
            search.path();
            int[] rounds = {0};
            search.bound(tied.problem(), 1_000_000_000, bound -> assertTrue(++rounds[0] < 1000, tied::toString));
        });
    }

    /**
     * The heuristic may skip thresholds, but the bound may not. Of n rows, m have a target of 1 and the others of 0. With
     * s = m (n - m) / n, the step between them leaves an objective of s lambda / (s + lambda).
     */
    @Test
    void everyThresholdOfALongColumnIsCharged() {
        int rows = 9001;
        int ones = 2347;
        double lambda = 1e5;
        Dataset data = Dataset.builder()
                .column("x", Column.of(IntStream.range(0, rows).asDoubleStream().toArray()))
                .target(Column.of(IntStream.range(0, rows)
                        .mapToDouble(row -> row < ones ? 1 : 0)
                        .toArray()))
                .build();
        ModelClass asked = ModelClass.USUAL
                .with(ModelClass.LOSS, Loss.squared())
                .with(ModelClass.RIDGE, BigDecimal.valueOf(lambda))
                .resolve(data, false);
        Meter meter = Meter.unlimited();
        Problem problem = Problem.of(data, asked, meter);
        Stepwise search = new Stepwise(new SortedColumns(problem, meter), asked, meter);
        search.path();
        double[] best = {0};
        search.bound(problem, 1, bound -> best[0] = bound);
        double spread = (double) ones * (rows - ones) / rows;
        double ratio = best[0] * problem.unit().doubleValue() / (spread * lambda / (spread + lambda));
        assertTrue(ratio <= 1 && ratio > 0.999, () -> "the bound is " + ratio + " of the optimum");
    }
}
