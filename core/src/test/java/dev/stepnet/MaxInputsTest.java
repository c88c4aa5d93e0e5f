package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.FullProblem;
import dev.stepnet.testing.Oracle;
import dev.stepnet.testing.Seeds;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole fits under a limit on each neuron's inputs, against Algorithm 1 over all choices of columns. */
class MaxInputsTest {
    private static final List<int[]> SHAPES = List.of(
            new int[] {1}, new int[] {1}, new int[] {2}, new int[] {2}, new int[] {3}, new int[] {2, 1}, new int[] {2, 2
            });

    private static Fit optimal(Case problem, int limit, Trainer.Builder trainer) {
        Fit fit = trainer.maxInputs(limit).build().fit(problem.dataset());
        assertTrue(fit.isOptimal(), () -> limit + " " + fit.stoppedBy() + " " + problem);
        fit.network().layers().stream()
                .limit(1)
                .flatMap(List::stream)
                .forEach(neuron -> assertTrue(neuron.weights().size() <= limit, problem::toString));
        return fit;
    }

    @ParameterizedTest
    @ValueSource(strings = {"zero-one", "squared", "absolute", "max", "quantile:0.8"})
    void theOptimumIsTheOracles(String loss) {
        Seeds.repeat(25, "sparse " + loss, random -> {
            int[] widths = Case.pick(random, SHAPES);
            int limit = 1 + random.nextInt(widths[0] == 1 ? 3 : 2);
            Case problem = Case.random(
                    random,
                    widths[0] == 1 ? 7 : widths[0] == 2 && widths.length == 1 ? 6 : 5,
                    limit + 1 + random.nextInt(2),
                    Loss.parse(loss),
                    widths[0] > 1,
                    widths);
            Fit fit = optimal(problem, limit, problem.trainer());
            Audit.assertTruthful(problem, fit);
            BigFraction optimum = Oracle.optimum(problem, limit);
            assertTrue(
                    fit.exactLowerBound().compareTo(optimum) <= 0
                            && fit.exactObjective().compareTo(optimum) >= 0,
                    () -> limit + " " + problem);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"logistic", "poisson", "huber:0.5"})
    void oneNeuronIsTheBestOverAllSubsets(String loss) {
        Seeds.repeat(8, "subsets " + loss, random -> {
            Case problem = Case.random(random, 10, 3, Loss.parse(loss), true, 1);
            double best = problem.inputs().stream()
                    .mapToDouble(column -> problem.trainer()
                            .inputs(List.of("x" + column))
                            .build()
                            .fit(problem.dataset())
                            .objective())
                    .min()
                    .orElseThrow();
            assertEquals(
                    best, optimal(problem, 1, problem.trainer()).objective(), 1e-5 * (1 + best), problem::toString);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "logistic"})
    void aPenaltyIsPricedOverAllChoicesOfColumns(String loss) {
        Seeds.repeat(20, "sparse penalty " + loss, random -> {
            int limit = 1 + random.nextInt(2);
            Case problem =
                    Case.random(random, 9, limit + 2, Loss.parse(loss), false).withClass(List.of(), true, 1);
            double penalty = Case.pick(random, List.of(0.05, 0.3, 1.0));
            Fit fit = optimal(problem, limit, problem.trainer().penalty(penalty));
            assertTrue(
                    fit.lowerBound()
                            <= FullProblem.penalised(problem, penalty, Oracle.subsets(problem, limit)) * (1 + 1e-12),
                    problem::toString);
        });
    }

    @Test
    void aPenaltyIsProvedOnMoreColumnsThanAConeCanHave() {
        Case problem = Case.noisy(new Random(1), 40, 40, Loss.squared());
        assertFalse(optimal(problem, 1, problem.trainer().penalty(4))
                .network()
                .layers()
                .isEmpty());
    }

    @Test
    void aLimitThatRulesNothingOutChangesNothing() {
        Case problem = Case.noisy(new Random(2), 40, 2, Loss.squared(), 1);
        Fit free = Audit.optimal(problem);
        Fit limited = optimal(problem, 5, problem.trainer());
        assertEquals(
                List.of(free.network().layers(), free.nodes()),
                List.of(limited.network().layers(), limited.nodes()));
    }

    @Test
    void aFitThatIsStoppedAtOnceHasARule() {
        Case problem = Case.noisy(new Random(3), 400, 4, Loss.zeroOne(), 1);
        Fit fit =
                problem.trainer().maxInputs(2).timeLimit(Duration.ZERO).build().fit(problem.dataset());
        assertEquals(2, fit.network().layers().get(0).get(0).weights().size());
    }

    @Test
    void aLimitOfNoInputsIsRefused() {
        assertThrows(BadInputException.class, () -> Trainer.builder().maxInputs(0));
    }
}
