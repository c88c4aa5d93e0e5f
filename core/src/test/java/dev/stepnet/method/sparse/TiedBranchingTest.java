package dev.stepnet.method.sparse;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.TiedCase;
import dev.stepnet.testing.TiedOracle;
import dev.stepnet.work.Meter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The sparse search under a ridge or common slopes, with no heuristic and a cutoff just above the oracle's optimum. A
 * branching that takes a neuron for its complement, or two copies for one, then loses the best network.
 */
class TiedBranchingTest {
    private static void assertFindsTheOptimum(TiedCase tied, Random random) {
        BigFraction optimum = TiedOracle.optimum(tied);
        BigFraction room = optimum.divide(1_000_000).add(BigFraction.of(1, 10_000_000));
        Problem problem = tied.problem();
        SparseSpace space = Tables.space(problem, Roots.NONE);
        Cutoff cutoff = new Cutoff(optimum.add(room), Tolerance.NONE);
        Evaluation best = null;
        for (Deque<Task> tasks = new ArrayDeque<>(space.rootTasks()); !tasks.isEmpty(); ) {
            TaskRunner runner = space.runner(cutoff, new Workspace());
            runner.run(tasks.removeLast(), null, 1L << random.nextInt(24));
            runner.waiting().forEach(left -> tasks.add(left.task()));
            SubtreeResult.Found found = runner.best();
            if (found != null) {
                best = Evaluation.of(problem, found.network(), Meter.unlimited());
                cutoff = cutoff.at(found.loss());
            }
        }
        assertTrue(best != null, () -> "the optimum was discarded for " + tied);
        assertTrue(problem.contains(best) && best.loss().subtract(optimum).abs().compareTo(room) < 0, tied::toString);
    }

    @ParameterizedTest(name = "{0}: {1} on {2} of {3}")
    @CsvSource({
        "squared, 1, 1, 3, 8, 25",
        "squared, 1, 2, 3, 7, 15",
        "squared, 2, 1, 3, 6, 12",
        "squared, 2, 2, 3, 4, 4",
        "squared, 3, 1, 2, 4, 4",
        "squared, 2 2, 1, 2, 4, 4",
        "logistic, 1, 2, 3, 6, 6",
        "logistic, 2, 1, 2, 6, 4",
        "poisson, 2, 1, 2, 6, 4",
        "zero-one, 2, 1, 2, 5, 6",
        "absolute, 2, 1, 2, 5, 4"
    })
    void findsTheOptimum(String loss, String layers, int limit, int columns, int rows, int times) {
        int[] widths =
                Arrays.stream(layers.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
        Seeds.repeat(times, "tied " + loss + layers + limit, random -> {
            TiedCase any = TiedCase.of(Case.random(random, rows, columns, Loss.parse(loss), true, widths), random);
            assertFindsTheOptimum(new TiedCase(any.plain(), any.common(), any.ridge(), limit), random);
        });
    }

    /** Without its ridge, each of these classes would get a faster branching or a screen. */
    @Test
    void constantLawsWithABaseKeepTheirRidge() {
        Seeds.repeat(12, "ridged steps", random -> {
            int width = 1 + random.nextInt(2);
            Case steps = Tables.awkward(random, 8, 3, Loss.squared(), width);
            assertFindsTheOptimum(
                    new TiedCase(steps, List.of(), Case.pick(random, List.of(0.01, 1.0, 30.0)), 3 - width), random);
        });
    }
}
