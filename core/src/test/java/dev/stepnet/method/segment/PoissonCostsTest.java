package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Estimate;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.ExactPoisson;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoissonCostsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 6, 12, 16, 30})
    void costsAreBoundsAndCloseOnesOnRequest(int digits) {
        Seeds.repeat(8, digits, random -> {
            List<Case.Row> rows = ExactPoisson.series(random, 24, digits);
            Series series =
                    Samples.prepare(new Case(rows, List.of(0), List.of(), new int[] {1}, true, Loss.poisson(), 1));
            Costs costs = new PoissonCosts(series, Meter.unlimited());
            for (int from = 0; from < series.end(); from += 2) {
                int to = Math.min(series.end(), from + 1 + random.nextInt(8));
                BigFraction least = Fractions.of(ExactPoisson.least(rows.subList(from, to)))
                        .divide(series.problem().unit());
                Estimate rough = costs.estimate(from, to, Double.MAX_VALUE, Meter.unlimited());
                Estimate fine = costs.estimate(from, to, 0, Meter.unlimited());
                assertTrue(
                        BigFraction.from(Math.max(rough.lower(), fine.lower())).compareTo(least) <= 0, rows::toString);
                assertTrue(digits > 16 || fine.lower() >= least.doubleValue() * (1 - 1e-9) - 1e-9, rows::toString);
            }
        });
    }

    @Test
    void theLongLogarithmHasTwentyNineDigits() {
        Seeds.repeat(200, "log", random -> {
            double high = Math.exp(random.nextGaussian() * (random.nextBoolean() ? 0.3 : 100));
            DoubleDouble x = DoubleDouble.sum(high, high * 1e-16 * random.nextGaussian());
            DoubleDouble log = PoissonCosts.log(x);
            BigDecimal error = ExactPoisson.log(exact(x)).subtract(exact(log));
            assertEquals(0, error.doubleValue(), 0x1p-99 * (1 + Math.abs(log.high())));
        });
    }

    private static BigDecimal exact(DoubleDouble value) {
        return new BigDecimal(value.high()).add(new BigDecimal(value.low()));
    }
}
