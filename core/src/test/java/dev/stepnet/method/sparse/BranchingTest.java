package dev.stepnet.method.sparse;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each branching with no heuristic beside it, and a cutoff just above the optimum: a rule that drops too much then loses
 * the best network. The tasks get little work, so that they are also divided at many places.
 */
class BranchingTest {
    private record End(BigFraction best, BigFraction floor) {}

    private static End search(SparseSpace space, BigFraction toBeat, Random random) {
        Cutoff cutoff = new Cutoff(toBeat, Tolerance.NONE);
        BigFraction floor = toBeat;
        Deque<Task> tasks = new ArrayDeque<>(space.rootTasks());
        while (!tasks.isEmpty()) {
            Task task = tasks.removeLast();
            assertTrue(space.hasRoomFor(task));
            TaskRunner runner = space.runner(cutoff, new Workspace());
            runner.run(task, null, random.nextInt(3) == 0 ? 0 : 1L << random.nextInt(24));
            runner.waiting().forEach(left -> tasks.add(left.task()));
            floor = DepthFirstWorker.least(floor, runner.floor());
            if (runner.best() != null) {
                Evaluation found = Evaluation.of(space.problem, runner.best().network(), Meter.unlimited());
                assertTrue(space.problem.contains(found)
                        && found.loss().compareTo(runner.best().loss()) == 0);
                cutoff = cutoff.at(found.loss());
            }
        }
        return new End(cutoff.incumbent(), floor);
    }

    /** By the plain trees of cones, one for each list of subsets, with no order among the neurons. */
    private static BigFraction optimum(SparseSpace space) {
        int inputs = space.problem.table().inputs().size();
        int limit = space.problem.modelClass().maxInputs();
        int[] masks = IntStream.range(0, 1 << inputs)
                .filter(mask -> Integer.bitCount(mask) == limit)
                .toArray();
        int width = space.trees.shape.width(0);
        Cutoff cutoff = new Cutoff(Evaluation.ofConstant(space.problem).loss(), Tolerance.NONE);
        for (int code = 0; code < Math.pow(masks.length, width); code++) {
            int number = code;
            int[] columns = IntStream.range(0, width)
                    .map(j -> masks[number / (int) Math.pow(masks.length, j) % masks.length])
                    .flatMap(mask -> IntStream.range(0, inputs).filter(column -> (mask >> column & 1) != 0))
                    .toArray();
            SubtreeResult.Found found = DepthFirstWorker.search(
                            space.trees.of(columns, Meter.unlimited()), cutoff, Long.MAX_VALUE, new Workspace())
                    .best();
            cutoff = found == null ? cutoff : cutoff.at(found.loss());
        }
        return cutoff.incumbent();
    }

    private static void assertFindsTheOptimum(Case table, int limit, Random random) {
        SparseSpace space = Tables.space(Tables.problem(table, limit), Roots.NONE);
        assertFinds(optimum(space), space, random, table);
    }

    private static void assertFinds(BigFraction optimum, SparseSpace space, Random random, Case table) {
        BigFraction above = optimum.add(optimum.divide(10_000_000)).add(BigFraction.of(1, 1_000_000_000));
        End end = search(Tables.space(space.problem, space.roots()), above, random);
        assertEquals(
                List.of(0, 0),
                List.of(end.best.compareTo(optimum), end.floor.compareTo(optimum)),
                () -> end + " for " + optimum + ", "
                        + space.problem.modelClass().maxInputs() + " of " + table);
    }

    @ParameterizedTest(name = "{0}: {1} on {2} of {3}")
    @CsvSource({
        "zero-one, 1, 1, 4, 40, 60",
        "zero-one, 1, 2, 5, 60, 120",
        "zero-one, 1, 3, 5, 50, 60",
        "zero-one, 1, 4, 5, 30, 15",
        "zero-one, 2, 1, 4, 40, 60",
        "zero-one, 3, 1, 3, 30, 40",
        "zero-one, 4, 1, 2, 24, 12",
        "zero-one, 2, 2, 3, 26, 30",
        "zero-one, 5, 1, 2, 9, 4",
        "squared, 1, 1, 4, 40, 40",
        "squared, 1, 2, 4, 40, 120",
        "squared, 1, 3, 4, 25, 30",
        "squared, 2, 1, 4, 40, 80",
        "squared, 3, 1, 3, 22, 40",
        "squared, 4, 1, 2, 14, 15",
        "squared, 2, 2, 3, 14, 20",
        "absolute, 2, 1, 3, 12, 10",
        "max, 2, 2, 4, 9, 10"
    })
    void findsTheOptimum(String loss, int width, int limit, int columns, int rows, int times) {
        Seeds.repeat(
                times,
                loss + width + limit,
                random -> assertFindsTheOptimum(
                        Tables.awkward(random, rows, columns, Loss.parse(loss), width), limit, random));
    }

    /** The plain trees of cones are too slow for four neurons on such tables, so the two fast ways check each other. */
    @Test
    void boxesAgreeWithTheSetsOfNeurons() {
        Seeds.repeat(40, "boxes", random -> {
            Case table = Tables.awkward(random, 90, 4, Loss.zeroOne(), 4).withClass(List.of(), true, 1);
            SparseSpace boxes = Tables.space(Tables.problem(table, 1), Roots.NONE);
            assertEquals(
                    SparseSpace.Kind.MATCHINGS,
                    SparseSpace.Kind.of(boxes.roots().cuts()));
            Roots gates = new Roots(
                    new int[] {SparseSpace.Kind.GATES.tag}, boxes.roots().heads(), boxes.unit());
            BigFraction optimum = search(
                            Tables.space(boxes.problem, gates),
                            Evaluation.ofConstant(boxes.problem).loss(),
                            random)
                    .best;
            assertFinds(optimum, boxes, random, table);
        });
    }

    /** Two far rows stretch each column, so that all others share one bin of the screen, which the best wall then cuts. */
    @Test
    void theScreenKeepsAWallInsideOneBin() {
        Seeds.repeat(5, "bin", random -> {
            Case table = Case.noisy(random, 30, 3, Loss.squared(), 1);
            List<Case.Row> rows = new ArrayList<>(table.rows());
            for (int column = 0; column < 3; column++) {
                for (long far : new long[] {-1_000_000, 1_000_000}) {
                    List<BigDecimal> x = new ArrayList<>(rows.get(0).x());
                    x.set(column, BigDecimal.valueOf(far));
                    rows.add(new Case.Row(x, rows.get(0).y(), BigDecimal.ONE));
                }
            }
            assertFindsTheOptimum(table.withRows(rows), 2, random);
        });
    }

    /** So many subsets that promising ones are tried first. The four columns that separate the labels need not be among those. */
    @Test
    void theWholeWalkFollowsThePromisingLiterals() {
        Seeds.repeat(4, "promising", random -> {
            List<Case.Row> rows = new ArrayList<>();
            for (int row = 0; row < 50; row++) {
                int[] x = random.ints(36, 0, 100).toArray();
                int label = x[3] - x[10] + x[20] - x[35] > 0 ? 1 : 0;
                rows.add(new Case.Row(
                        Arrays.stream(x).mapToObj(BigDecimal::valueOf).toList(),
                        BigDecimal.valueOf(label),
                        BigDecimal.ONE));
            }
            Case table = Case.noisy(random, 1, 36, Loss.zeroOne(), 1).withRows(rows);
            assertFinds(BigFraction.ZERO, Tables.space(Tables.problem(table, 4), Roots.NONE), random, table);
        });
    }

    @Test
    void matchingsWithinBlocksFindTheOptimum() {
        Seeds.repeat(2, "blocks", random -> {
            Case table = Tables.awkward(random, 2600, 3, Loss.zeroOne(), 1);
            assertFindsTheOptimum(table.withClass(List.of(), true, 1), 2, random);
        });
    }

    @Test
    void anUnknownBranchingIsRefused() {
        SparseSpace space =
                Tables.space(Tables.problem(Case.noisy(new Random(1), 9, 3, Loss.zeroOne(), 1), 2), Roots.NONE);
        for (int[] layout : new int[][] {{99}, {SparseSpace.Kind.MATCHINGS.tag, 0, 0}}) {
            assertThrows(
                    BadCheckpointException.class,
                    () -> Tables.space(
                            space.problem, new Roots(layout, space.roots().heads(), space.unit())));
        }
    }
}
