package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.select.Measures;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.ExactPoisson;
import dev.stepnet.testing.Oracle;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.TiedCase;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole fits under Poisson loss, where its counts are 0, huge or fractional. */
class PoissonTest {
    private static Case series(List<Case.Row> rows, int width) {
        return new Case(rows, List.of(0), List.of(), new int[] {width}, true, Loss.poisson(), 1);
    }

    private static Dataset counts(double... counts) {
        return Dataset.builder()
                .column(
                        "x",
                        Column.of(IntStream.range(0, counts.length)
                                .asDoubleStream()
                                .toArray()))
                .target(Column.of(counts))
                .build();
    }

    private static Trainer.Builder trainer() {
        return Trainer.builder().loss(Loss.poisson()).noTimeLimit();
    }

    private static Fit proved(Trainer.Builder trainer, Dataset data, Object what) {
        Fit fit = trainer.build().fit(data);
        assertTrue(fit.isOptimal(), () -> fit.lowerBound() + " to " + fit.objective() + " for " + what);
        return fit;
    }

    /** A second input that repeats the first sends the same problem through the general search. */
    @ParameterizedTest
    @ValueSource(ints = {1, 4, 8, 11})
    void oneBreakMatchesALongCalculation(int digits) {
        Seeds.repeat(6, digits, random -> {
            List<Case.Row> rows = ExactPoisson.series(random, 9, digits);
            BigDecimal optimum = IntStream.range(0, rows.size())
                    .mapToObj(cut -> ExactPoisson.least(rows.subList(0, cut))
                            .add(ExactPoisson.least(rows.subList(cut, rows.size()))))
                    .reduce(BigDecimal::min)
                    .orElseThrow();
            List<Case.Row> doubled = rows.stream()
                    .map(row ->
                            new Case.Row(List.of(row.x().get(0), row.x().get(0).negate()), row.y(), row.weight()))
                    .toList();
            for (Case table : List.of(
                    series(rows, 1),
                    new Case(doubled, List.of(0, 1), List.of(), new int[] {1}, true, Loss.poisson(), 1))) {
                Fit fit = proved(table.trainer(), table.dataset(), table);
                assertTrue(fit.exactLowerBound().compareTo(Fractions.of(optimum)) <= 0, table::toString);
                assertEquals(optimum.doubleValue(), fit.objective(), 1e-6 * fit.objective() + 2e-8, table::toString);
            }
        });
    }

    /** Zeros beside huge counts leave the Hessian of a sloping or tied law far too ill-conditioned for doubles. */
    @ParameterizedTest
    @ValueSource(ints = {1, 6, 12})
    void slopingAndTiedLawsAreProvedBesideZeros(int digits) {
        Seeds.repeat(15, digits, random -> {
            Case plain = series(ExactPoisson.series(random, 9, digits), 1 + random.nextInt(2));
            Case sloping = plain.withClass(List.of(0), random.nextBoolean(), 1 + random.nextInt(3));
            proved(sloping.trainer(), sloping.dataset(), sloping);
            TiedCase tied = new TiedCase(plain, List.of(0), random.nextInt(2), 0);
            proved(tied.trainer(), plain.dataset(), tied);
        });
    }

    @Test
    void tablesOfTiesAndZerosMatchTheOracle() {
        Seeds.repeat(25, "zeros", random -> {
            int[] widths = Case.pick(random, List.of(new int[] {1}, new int[] {2}, new int[] {2}, new int[] {2, 2}));
            Case table = Case.random(random, 6, 1 + random.nextInt(2), Loss.poisson(), true, widths);
            Fit fit = Audit.optimal(table);
            double optimum = Oracle.optimum(table).doubleValue();
            assertTrue(fit.lowerBound() <= optimum * (1 + 1e-13), table::toString);
            assertEquals(optimum, fit.objective(), 1e-5 * optimum + 1e-8, table::toString);
        });
    }

    /** As under logistic loss, regressors that differ only beyond a double's digits may leave a gap. */
    @Test
    void anExtremeTableIsProvedOrSaysThatItIsNot() {
        Seeds.repeat(40, "extreme", random -> {
            Case table = Case.random(random, 9, 2, Loss.poisson(), false, 1 + random.nextInt(2));
            Fit fit = table.trainer().build().fit(table.dataset());
            assertTrue(
                    fit.isOptimal()
                            || (!table.regressors().isEmpty() && fit.stoppedBy().orElseThrow() == StopReason.PRECISION),
                    table::toString);
        });
    }

    @Test
    void aRegionOfZerosGetsAMeanOfNearlyZero() {
        Fit fit = proved(trainer(), counts(0, 0, 0, 4, 4), "zeros");
        assertEquals(0, Math.exp(fit.network().predict(1)), 1e-9);
        assertEquals(4, Math.exp(fit.network().predict(4)), 1e-9);
        assertEquals(0, proved(trainer().ridge(1), counts(0, 0, 0), "all zeros").objective(), 3e-9);
    }

    @Test
    void countsAtTheEndsOfTheRangeAreFitted() {
        double split = 2 * Math.log(4.0 / 3) - Math.log(1.5);
        assertEquals(
                split * 1e99,
                proved(trainer(), counts(1e-100, 0, 1e99, 2e99), "huge").objective(),
                1e93);
    }

    @Test
    void targetsOutOfRangeAreRefused() {
        Map.of(-1.0, "0 or more, but the target at index 1 is -1", 2e100, "1e100", 1e-101, "1e-100")
                .forEach((count, message) -> assertTrue(assertThrows(
                                BadInputException.class, () -> trainer().build().fit(counts(1, count)))
                        .getMessage()
                        .contains(message)));
        Fit fit = trainer().build().fit(counts(1, 2));
        assertThrows(BadInputException.class, () -> fit.lossOn(counts(1, -2)));
    }

    @Test
    void theBicIsTheDevianceAndCountsNoScale() {
        Dataset data = counts(1, 0, 2, 1, 9, 7, 11, 9);
        List<Candidate> path =
                Selector.widthsUpTo(1).select(trainer().build(), data).path();
        assertEquals(
                2 * path.get(0).fit().objective() + Math.log(8),
                path.get(0).bic().orElseThrow(),
                1e-9);
        assertEquals(
                2 * path.get(1).fit().objective() + 3 * Math.log(8),
                path.get(1).bic().orElseThrow(),
                1e-9);
    }

    @Test
    void measuresCompareTheCountsWithTheMeans() {
        Dataset data = counts(1, 3, 19, 21);
        Fit fit = trainer().build().fit(data);
        assertEquals(
                1,
                Measures.of(fit.network(), fit.loss(), data, data)
                        .lines()
                        .get(0)
                        .model()
                        .doubleValue(),
                1e-9);
    }
}
