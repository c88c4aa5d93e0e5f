package dev.stepnet.method.tree;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.TiedCase;
import dev.stepnet.testing.TiedOracle;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tree alone, with no heuristic to hide a pruning rule or a symmetry that a ridge or a common slope has made false. */
class TiedSearchTest {
    private static final List<int[]> WIDTHS =
            List.of(new int[] {1}, new int[] {2}, new int[] {2}, new int[] {3}, new int[] {1, 2}, new int[] {2, 2});

    private static void assertFindsOptimum(TiedCase tied, boolean leftOpen) {
        BigFraction optimum = TiedOracle.optimum(tied);
        boolean exact =
                !List.of(Loss.logistic(), Loss.poisson()).contains(tied.plain().loss());
        BigFraction room = exact
                ? BigFraction.of(BigInteger.ONE, BigInteger.TEN.pow(400))
                : BigFraction.from(1e-7 + 1e-6 * optimum.doubleValue());
        Problem problem = tied.problem();
        Workspace workspace = new Workspace();
        DistinctPoints points =
                DistinctPoints.by(problem.table().inputs(), problem.table().rows(), workspace.meter);
        BareSearch search = new BareSearch(
                tied.plain(), new SearchCaches(problem).tree(points, Roots.NONE, workspace.meter), workspace);
        SubtreeResult result = DepthFirstWorker.search(
                (leftOpen ? search.leftOpen() : search).tree(),
                new Cutoff(optimum.add(room), Tolerance.NONE),
                Long.MAX_VALUE,
                workspace);
        assertTrue(result.best() != null, () -> "the optimum was discarded for " + tied);
        Evaluation found = Evaluation.of(problem, result.best().network(), workspace.meter);
        assertTrue(problem.contains(found), tied::toString);
        assertTrue(found.loss().subtract(optimum).abs().compareTo(room) < 0, tied::toString);
    }

    @ParameterizedTest
    @CsvSource({"squared, 90", "logistic, 25", "poisson, 15", "absolute, 8"})
    void aCutoffJustAboveTheOptimumKeepsIt(String loss, int tables) {
        Seeds.repeat(tables, "bare " + loss, random -> {
            int[] widths = Case.pick(random, WIDTHS);
            int rows = widths.length > 1 || widths[0] > 2 ? 4 : 6;
            TiedCase tied = TiedCase.of(
                    Case.random(
                            random,
                            rows,
                            1 + random.nextInt(2),
                            Loss.parse(loss),
                            loss.equals("logistic")
                                    || loss.equals("poisson")
                                    || Arrays.stream(widths).sum() > 1,
                            widths),
                    random);
            assertFindsOptimum(
                    new TiedCase(tied.plain(), tied.common(), tied.ridge(), 0),
                    widths.length > 1 && random.nextBoolean());
        });
    }

    /** Cells of many rows have quadratics of full rank, from which the open rows are priced. */
    @Test
    void openRowsArePricedFromTheTiedLaws() {
        Seeds.repeat(10, "priced", random -> {
            Case noisy = Case.noisy(random, 13, 3, Loss.squared(), 1);
            Case plain = new Case(
                    noisy.rows(),
                    List.of(0),
                    random.nextBoolean() ? List.of(1) : List.of(),
                    noisy.widths(),
                    true,
                    noisy.loss(),
                    1);
            assertFindsOptimum(
                    new TiedCase(
                            plain,
                            random.nextBoolean() ? List.of(2) : List.of(),
                            Case.pick(random, List.of(0.0, 0.1, 3.0)),
                            0),
                    false);
        });
    }
}
