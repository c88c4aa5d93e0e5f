package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold between fits, on tables too large for the oracle. */
class LawsTest {
    private static void assertSameOptimum(Case a, Case b) {
        double first = Audit.optimal(a).objective();
        assertEquals(first, Audit.optimal(b).objective(), 2e-6 * first + 1e-7, a::toString);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"squared", "absolute", "max", "zero-one", "quantile:0.2", "huber:0.5", "logistic", "poisson"})
    void neitherRowOrderNorThreadsChangeTheNetwork(String loss) {
        Seeds.repeat(4, loss, random -> {
            Case problem = random.nextBoolean()
                    ? Case.random(random, 20, 2, Loss.parse(loss), true, 2)
                    : Case.noisy(random, 25, 2, Loss.parse(loss), 2);
            List<Case.Row> shuffled = new ArrayList<>(problem.rows());
            Collections.shuffle(shuffled, random);
            Fit one = problem.trainer().threads(1).build().fit(problem.dataset());
            Fit many = problem.trainer()
                    .threads(5)
                    .build()
                    .fit(problem.withRows(shuffled).dataset());
            assertTrue(one.isOptimal());
            assertEquals(one.network(), many.network());
            assertEquals(one.exactLowerBound(), many.exactLowerBound());
            assertEquals(one.nodes(), many.nodes());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "huber:0.5", "logistic", "poisson"})
    void anAffineMapOfTheInputsChangesNoOptimum(String loss) {
        Seeds.repeat(4, loss, random -> {
            Case plain = Case.noisy(random, 30, 2, Loss.parse(loss), 1);
            Case problem = random.nextBoolean() ? plain.withWidths(2) : plain.withClass(plain.inputs(), true, 1);
            // The new columns agree to twelve digits, far from the origin.
            assertSameOptimum(
                    problem,
                    problem.withRows(problem.rows().stream()
                            .map(row -> {
                                BigDecimal first = row.x().get(0).add(new BigDecimal("1e9"));
                                return new Case.Row(
                                        List.of(first, first.add(row.x().get(1).movePointLeft(12))),
                                        row.y(),
                                        row.weight());
                            })
                            .toList()));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "quantile:0.3", "zero-one", "huber:0.5", "logistic", "poisson"})
    void aWeightActsAsCopies(String loss) {
        Seeds.repeat(4, loss, random -> {
            Case problem = Case.noisy(random, 20, 2, Loss.parse(loss), 2);
            List<Case.Row> weighted = new ArrayList<>();
            List<Case.Row> copied = new ArrayList<>();
            for (Case.Row row : problem.rows()) {
                int copies = random.nextInt(4);
                weighted.add(new Case.Row(row.x(), row.y(), BigDecimal.valueOf(copies)));
                copied.addAll(Collections.nCopies(copies, row));
            }
            assertSameOptimum(problem.withRows(weighted), problem.withRows(copied));
        });
    }

    @Test
    void aLastLayerOfOneIsTheGateOfAClassifier() {
        Seeds.repeat(5, "gate", random -> {
            Case problem = Case.noisy(random, 30, 2, Loss.zeroOne(), 2);
            assertSameOptimum(problem, problem.withWidths(2, 1));
        });
    }

    @Test
    void oneNeuronHasTheSameOptimumUnderAbsoluteAndZeroOneLoss() {
        Seeds.repeat(6, "labels", random -> {
            Case problem = Case.noisy(random, 60, 2 + random.nextInt(2), Loss.zeroOne(), 1);
            assertSameOptimum(problem, problem.withLoss(Loss.absolute()));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "max", "zero-one"})
    void withANeuronForEachPointOnlyRepeatedPointsCost(String loss) {
        Seeds.repeat(2, loss, random -> {
            Case distinct =
                    Case.noisy(random, 25, 3, Loss.parse(loss), 30, 30).withClass(List.of(), random.nextBoolean(), 1);
            List<Case.Row> rows = new ArrayList<>(distinct.rows());
            rows.set(0, new Case.Row(rows.get(0).x(), BigDecimal.ZERO, BigDecimal.ONE));
            rows.add(new Case.Row(rows.get(0).x(), BigDecimal.ONE, BigDecimal.ONE));
            assertEquals(
                    loss.equals("zero-one") ? 1 : 0.5,
                    Audit.optimal(distinct.withRows(rows)).objective());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "zero-one"})
    void moreNeuronsAreNeverWorse(String loss) {
        Seeds.repeat(2, loss, random -> {
            Case problem = Case.noisy(random, 7, 2, Loss.parse(loss));
            double previous = Double.POSITIVE_INFINITY;
            for (int[] widths : new int[][] {{}, {1}, {2}, {2, 2}, {3, 3}, {40, 40}}) {
                double optimum = Audit.optimal(problem.withWidths(widths)).objective();
                assertTrue(optimum <= previous * (1 + 1e-9), problem::toString);
                previous = optimum;
            }
            assertEquals(0, previous);
        });
    }
}
