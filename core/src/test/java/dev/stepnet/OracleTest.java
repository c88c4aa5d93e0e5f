package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.ConvexLoss;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Oracle;
import dev.stepnet.testing.Seeds;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The search against Algorithm 1, on degenerate tables with random weights, regressors, bases and least sizes. */
class OracleTest {
    private static final List<int[]> SHALLOW =
            List.of(new int[0], new int[] {1}, new int[] {1}, new int[] {2}, new int[] {2}, new int[] {3});
    private static final List<int[]> DEEP = List.of(
            new int[] {1, 1},
            new int[] {1, 2},
            new int[] {2, 1},
            new int[] {2, 1},
            new int[] {2, 2},
            new int[] {2, 3},
            new int[] {3, 1},
            new int[] {3, 2},
            new int[] {2, 2, 1},
            new int[] {2, 1, 2});

    private static void assertMatches(Case problem) {
        Fit fit = Audit.optimal(problem);
        BigFraction optimum = Oracle.optimum(problem);
        assertTrue(
                fit.exactLowerBound().compareTo(optimum) <= 0,
                () -> "false bound " + fit.lowerBound() + " > " + optimum + " for " + problem);
        assertTrue(
                fit.exactObjective().compareTo(optimum) >= 0,
                () -> "the oracle missed " + fit.objective() + " for " + problem);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "quantile:0.8"})
    void oneLayer(String loss) {
        Seeds.repeat(70, loss, random -> {
            int[] widths = Case.pick(random, SHALLOW);
            int size = 1 + random.nextInt(widths.length > 0 && widths[0] == 3 ? 5 : 7);
            assertMatches(Case.random(
                    random,
                    Math.max(size, 3 + random.nextInt(3)) - (size == 1 ? 2 : 0),
                    1 + random.nextInt(3),
                    Loss.parse(loss),
                    false,
                    widths));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one"})
    void severalLayers(String loss) {
        Seeds.repeat(30, loss, random -> {
            int[] widths = Case.pick(random, DEEP);
            assertMatches(Case.random(
                    random, widths[0] == 3 ? 5 : 6, 1 + random.nextInt(2), Loss.parse(loss), false, widths));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "quantile:0.8"})
    void aLossAsSmallAsItsRounding(String loss) {
        Seeds.repeat(2, loss, random -> {
            boolean squared = loss.equals("squared");
            Case oneInput = Case.faint(random, squared ? 12 : 7, 1, Loss.parse(loss), 1 + random.nextInt(2));
            assertMatches(oneInput);
            assertMatches(oneInput.withClass(List.of(), true, 1));
            assertMatches(Case.faint(random, squared ? 12 : 7, 2, Loss.parse(loss), 1));
        });
    }

    @Test
    void manyRowsUnderZeroOneLoss() {
        Seeds.repeat(40, "rows", random -> {
            Case problem = Case.random(random, 9, 2 + random.nextInt(3), Loss.zeroOne(), false, 1);
            assertMatches(problem.withClass(List.of(), problem.hasBase(), problem.minRows()));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"huber:0.7", "huber:0.05", "logistic", "poisson"})
    void smoothLossesMatchAnIndependentSolve(String loss) {
        Seeds.repeat(25, loss, random -> {
            Case problem = Case.random(
                    random,
                    6,
                    1 + random.nextInt(2),
                    Loss.parse(loss),
                    true,
                    Case.pick(random, List.of(new int[0], new int[] {1}, new int[] {2}, new int[] {2, 1})));
            Fit fit = Audit.optimal(problem);
            double optimum = Oracle.optimum(problem).doubleValue();
            assertTrue(fit.lowerBound() <= optimum * (1 + 1e-13), () -> "false bound for " + problem);
            assertEquals(optimum, fit.objective(), 1e-5 * optimum + 1e-8, problem::toString);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"huber:0.7", "huber:1e-12", "huber:1e12"})
    void huberLossIsProvedOnExtremeTables(String loss) {
        Seeds.repeat(
                40,
                loss,
                random -> Audit.optimal(Case.random(random, 9, 2, Loss.parse(loss), false, 1 + random.nextInt(2))));
    }

    /** Regressors that differ only beyond a double's digits can put the least logistic loss at slopes of 1e20. */
    @Test
    void logisticLossOnExtremeTablesIsProvedOrSaysThatItIsNot() {
        Seeds.repeat(40, "logistic", random -> {
            Case problem = Case.random(random, 9, 2, Loss.logistic(), false, 1 + random.nextInt(2));
            Fit fit = problem.trainer().build().fit(problem.dataset());
            Audit.assertTruthful(problem, fit);
            assertTrue(fit.isOptimal()
                    || (!problem.regressors().isEmpty() && fit.stoppedBy().orElseThrow() == StopReason.PRECISION));
        });
    }

    private static Loss ofResidual(DoubleUnaryOperator value, DoubleUnaryOperator slope) {
        return Loss.of(new ConvexLoss() {
            @Override
            public double value(double target, double output) {
                return value.applyAsDouble(output - target);
            }

            @Override
            public double subgradient(double target, double output) {
                return slope.applyAsDouble(output - target);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallersLossMatchesTheBuiltInOne(boolean smooth) {
        Loss own = smooth ? ofResidual(r -> r * r, r -> 2 * r) : ofResidual(Math::abs, Math::signum);
        Seeds.repeat(20, smooth, random -> {
            Case problem = Case.random(
                    random,
                    6,
                    1 + random.nextInt(2),
                    smooth ? Loss.squared() : Loss.absolute(),
                    true,
                    1 + random.nextInt(2));
            Fit fit = Audit.optimal(problem.withLoss(own));
            double optimum = Oracle.optimum(problem).doubleValue();
            assertTrue(fit.lowerBound() <= optimum * (1 + 1e-13), () -> "false bound for " + problem);
            assertEquals(optimum, fit.objective(), 1e-6 * optimum + 1e-8, problem::toString);
        });
    }

    @Test
    void aCallersLossMayOverflowFarFromItsMinimum() {
        Loss cosh = ofResidual(r -> Math.cosh(5 * r) - 1, r -> 5 * Math.sinh(5 * r));
        Seeds.repeat(
                10,
                "cosh",
                random -> Audit.optimal(
                        Case.random(random, 8, 2, Loss.squared(), true, 1).withLoss(cosh)));
    }
}
