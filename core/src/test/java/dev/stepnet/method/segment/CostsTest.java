package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Estimate;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick costs against exact solves of the same pieces. */
class CostsTest {
    private static BigFraction exact(Series series, int from, int to) {
        return Samples.cost(series, from, to).divide(series.problem().unit());
    }

    /** The three slacks stop the work at doubles, at wide numbers, and at integers. */
    @Test
    void squaredCostsAreBoundsWithinTheirSlack() {
        Seeds.repeat(150, "squared", random -> {
            Case problem = random.nextInt(3) > 0
                    ? Samples.series(random, 80, Loss.squared(), false, 1)
                    : Case.random(random, 12, 2, Loss.squared(), false, 1);
            Series series = Samples.prepare(problem);
            SquaredCosts costs = SquaredCosts.of(series, Meter.unlimited());
            for (int trial = 0; trial < 20; trial++) {
                int from = random.nextInt(series.end());
                int to = from + 1 + random.nextInt(Math.min(series.end() - from, trial < 8 ? 3 : 80));
                BigFraction exact = exact(series, from, to);
                for (double slack : new double[] {1, 1e-22, 0}) {
                    Estimate estimate = costs.estimate(from, to, slack, Meter.unlimited());
                    Samples.assertAtMost(BigFraction.from(estimate.lower()), exact, problem);
                    assertEquals(exact.doubleValue(), estimate.lower(), slack + 1e-14 * estimate.lower() + 1e-250);
                    if (costs.isConstant()) {
                        Samples.assertAtMost(exact, BigFraction.from(estimate.upper()), problem);
                    }
                }
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:0.85", "max"})
    void costsFromOrderAreBoundsAndTightUnlessDigitsAreDropped(String loss) {
        Seeds.repeat(40, loss, random -> {
            boolean tame = random.nextBoolean();
            Case problem = Samples.constant(Samples.series(random, 1 + random.nextInt(90), Loss.parse(loss), tame, 1));
            Series series = Samples.prepare(problem);
            Costs costs = Segmentation.costs(series, Meter.unlimited());
            for (int from = 0; from < series.end(); from += 7) {
                int to = from + 1 + random.nextInt(series.end() - from);
                BigFraction exact = exact(series, from, to);
                double lower = costs.estimate(from, to, 0, Meter.unlimited()).lower();
                Samples.assertAtMost(BigFraction.from(lower), exact, problem);
                assertEquals(exact.doubleValue(), lower, tame ? 1e-11 : 1e-5, problem::toString);
            }
        });
    }

    @Test
    void logisticCostsAreTightBounds() {
        Seeds.repeat(30, "logistic", random -> {
            Case problem = Samples.constant(Samples.series(random, 80, Loss.logistic(), true, 1));
            Series series = Samples.prepare(problem);
            Costs costs = new LogisticCosts(series, Meter.unlimited());
            for (int from = 0; from < series.end(); from += 7) {
                int to = from + 1 + random.nextInt(series.end() - from);
                double solved = exact(series, from, to).doubleValue();
                double lower = costs.estimate(from, to, 0, Meter.unlimited()).lower();
                assertTrue(lower <= solved * (1 + 1e-14), problem::toString);
                assertEquals(solved, lower, 1e-9, problem::toString);
            }
        });
    }
}
