package dev.stepnet.method.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Integers;
import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.CoupledCells;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The margins for rounding under squared loss, on tables that need all of them. */
class SquaredBoundsTest {
    /** So many equal rows in one cell, or in none yet. Their sums round the same way again and again. */
    private record Heap(int cell, int rows, long regressor, long target) {}

    /** The heuristic cannot see the step, and the least price for a row that fits exactly would discard it. */
    @Test
    void aFaintStepInAnExactLawIsFound() {
        Seeds.repeat(30, 5, random -> {
            Case problem = Case.noisy(random, 14, 2, Loss.zeroOne(), 1)
                    .onHuddledLaw(random, 5, x -> BigDecimal.valueOf(x.get(0).compareTo(x.get(1)) > 0 ? 1 : 0, 18))
                    .withLoss(Loss.squared());
            assertEquals(0, Audit.optimal(problem).objective(), problem::toString);
        });
    }

    @Test
    void tiedLawsThatFitExactlyPutNoPriceOnADistantRow() {
        Seeds.repeat(20, "tied", random -> {
            long start = random.nextLong(1_000, 20_000);
            List<Heap> heaps = new ArrayList<>(List.of(new Heap(Head.UNDECIDED, 1, 0, 0)));
            for (int i = 0; i < 8; i++) {
                heaps.add(new Heap(i / 2, 1, start + i % 2, start + i % 2));
            }
            assertBounds(2, heaps.toArray(Heap[]::new));
        });
    }

    /** The open rows lie between two huddled ones, so their leverage is a small difference of large sums. */
    @Test
    void manyOpenRowsAreNotPricedByARoundedLeverage() {
        Seeds.repeat(6, "leverage", random -> {
            long middle = random.nextLong(1L << 39, 1L << 40);
            long apart = middle / 140_000;
            assertBounds(
                    1,
                    new Heap(0, 1, middle - apart, 0),
                    new Heap(0, 1, middle + apart, 0),
                    new Heap(1, 1, 0, -1000),
                    new Heap(1, 1, middle, -1000),
                    new Heap(Head.UNDECIDED, 200_000, middle, 1));
        });
    }

    /** The prices are then all but exact, and a sample of them only guesses. */
    @Test
    void openRowsThatAgreeCostNoMoreThanTheyDoTogether() {
        assertBounds(
                1,
                new Heap(0, 500, 0, 0),
                new Heap(0, 500, 2, 0),
                new Heap(1, 500, 0, -9),
                new Heap(1, 500, 2, -9),
                new Heap(Head.UNDECIDED, 1000, 1, 1));
    }

    /** Tied laws give the first four cells 2, as the open row wants. The last cell leaves them too flat to price by. */
    @Test
    void pricesUnderFreeLawsAreNotAddedToTheLossOfTiedOnes() {
        List<Heap> heaps = new ArrayList<>();
        for (int cell = 0; cell < 4; cell++) {
            heaps.add(new Heap(cell, 1, 0, 4L * (Integer.bitCount(cell) % 2)));
            heaps.add(new Heap(cell, 1, 200_000, 4L * (Integer.bitCount(cell) % 2)));
        }
        heaps.add(new Heap(4, 1, 200_000, 0));
        heaps.add(new Heap(4, 1, 200_001, 0));
        heaps.add(new Heap(Head.UNDECIDED, 1, 100_000, 2));
        assertBounds(3, heaps.toArray(Heap[]::new));
    }

    @Test
    void longSumsDoNotLiftTheBoundOfDecidedRows() {
        Seeds.repeat(6, "sums", random -> {
            Heap[] heaps = new Heap[8];
            for (int i = 0; i < heaps.length; i++) {
                long regressor = random.nextLong(1L << 40);
                heaps[i] = new Heap(i / 2, 3_000, regressor, regressor + (1L << 40));
            }
            assertBounds(1, heaps[0], heaps[1]);
            assertBounds(2, heaps);
        });
    }

    /** The bound of a layer's cells is at most the loss when the open rows, which lie between cells 0 and 1, all join 0. */
    private static void assertBounds(int width, Heap... heaps) {
        Meter meter = Meter.unlimited();
        List<Heap> rows = new ArrayList<>();
        for (Heap heap : heaps) {
            rows.addAll(Collections.nCopies(heap.rows, heap));
        }
        IntegerTable table = new IntegerTable(
                List.of("x"),
                List.of(),
                List.of(feature(0, rows.stream().mapToLong(Heap::regressor))),
                feature(IntegerTable.UNREAD, rows.stream().mapToLong(Heap::target)),
                feature(IntegerTable.UNREAD, rows.stream().mapToLong(heap -> 1)));
        Problem objective = new Problem(table, ModelClass.USUAL, List.of());
        DistinctPoints points = DistinctPoints.singles(rows.size());
        Head head = Head.plain(width, false, true);
        int settled = ((1 << width) - 1) << Head.KNOWN;
        long[] decided = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).cell >= 0)
                .mapToLong(row -> NodeDomain.entry(row, settled | rows.get(row).cell))
                .toArray();
        long[] open = IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).cell < 0)
                .mapToLong(row -> NodeDomain.entry(row, settled ^ 1 << Head.KNOWN))
                .toArray();
        Cone[] cones = new Cone[width];
        Arrays.fill(cones, Cone.whole(Points.affine(2, List.of(Integers.of(new long[] {0, 1})), meter), meter));
        int[] keys = rows.stream().mapToInt(heap -> Math.max(0, heap.cell)).toArray();
        BigFraction loss = new ConvexOutput(objective)
                .lowerBound(
                        CoupledCells.of(objective, RowPartition.of(width, points, keys, head::pattern), meter), meter)
                .divide(objective.unit());
        double bound = new ConvexRelaxation(new SearchCaches(objective), points, meter)
                .initial(head)
                .refine(
                        new NodeDomain(head, cones, open),
                        decided,
                        decided.length,
                        1.001 * loss.doubleValue() + 1e-30,
                        new Workspace())
                .estimate()
                .lower();
        assertTrue(BigFraction.from(bound).compareTo(loss) <= 0, () -> bound + " discards " + loss.doubleValue());
    }

    private static IntegerColumn feature(int index, LongStream values) {
        return IntegerColumn.of(index, Integers.of(values.toArray()), BigFraction.ONE);
    }
}
