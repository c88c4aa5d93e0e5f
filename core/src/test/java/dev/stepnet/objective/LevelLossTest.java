package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the costs of cells, their ties and their prices to the solvers that look at every row. */
class LevelLossTest {
    private final Meter meter = Meter.unlimited();
    private Problem problem;
    private LevelLoss loss;
    private DistinctPoints points;
    private BinnedPoints binned;

    private void load(Case table, int ridge) {
        problem = Problem.of(
                table.dataset(), table.modelClass().with(ModelClass.RIDGE, BigDecimal.valueOf(ridge)), meter);
        loss = problem.loss().onLevels(problem);
        points = DistinctPoints.singles(table.rows().size());
        binned = new BinnedPoints(problem, loss, points, meter);
    }

    /** The cost of some rows, which join in two batches. */
    private CellCost cost(int[] rows) {
        double[][] batches = {binned.emptyHistogram(), binned.emptyHistogram()};
        Arrays.stream(rows).forEach(row -> binned.add(row, batches[row % 2]));
        return loss.empty().plus(batches[0], meter).plus(batches[1], meter);
    }

    /** The least loss of a layer, given each row's pattern or -1. */
    private double solved(int width, int[] patterns) {
        RowPartition cells = RowPartition.of(width, points, patterns, bits -> BitSet.valueOf(new long[] {bits}));
        return new ConvexOutput(problem)
                .fit(cells, meter)
                .upper()
                .divide(problem.unit())
                .doubleValue();
    }

    private static int[] rowsWith(int[] patterns, int pattern) {
        return IntStream.range(0, patterns.length)
                .filter(row -> patterns[row] == pattern)
                .toArray();
    }

    private TiedLevels tie(int width, int[] patterns) {
        int[] cells = Arrays.stream(patterns)
                .filter(bits -> bits >= 0)
                .distinct()
                .sorted()
                .toArray();
        CellCost[] costs = Arrays.stream(cells)
                .mapToObj(cell -> cost(rowsWith(patterns, cell)))
                .toArray(CellCost[]::new);
        return TiedLevels.of(problem, costs, cells, width, Double.MAX_VALUE, meter);
    }

    @ParameterizedTest
    @CsvSource({
        "absolute, 0",
        "quantile:0.1, 0",
        "huber:0.3, 0",
        "huber:1e9, 0",
        "logistic, 0",
        "logistic, 2",
        "poisson, 0",
        "poisson, 2"
    })
    void tiltedCellsComeCloseToTheTiedOptimumFromBelow(String name, int ridge) {
        Seeds.repeat(20, name, random -> {
            int width = 1 + random.nextInt(4);
            Case table = Case.noisy(random, 200, 1, Loss.parse(name), width);
            load(table.withClass(List.of(), random.nextBoolean(), 1), ridge);
            // The rows are sorted by their input, so these cells' own levels are far from obeying the ties.
            int[] order = random.ints(8, 0, 1 << width).toArray();
            int[] patterns = IntStream.range(0, 200).map(row -> order[row / 25]).toArray();
            double bound = loss.proven(tie(width, patterns).lower(), 40);
            double least = solved(width, patterns);
            assertTrue(bound <= least * (1 + 1e-14), () -> bound + " is above " + least);
            assertTrue(bound >= 0.85 * least, () -> bound + " is far below " + least);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:0.1", "huber:0.3", "huber:1e9", "logistic", "poisson"})
    void anyRowsThatJoinATiltedCellPayTheirPrices(String name) {
        double[] sums = new double[2];
        Seeds.repeat(12, name, random -> {
            int size = Case.pick(random, List.of(12, 30, 120));
            load(Case.noisy(random, size, 1, Loss.parse(name), 2), 0);
            int[] patterns = random.ints(size, 0, 4).toArray();
            int[] open = random.ints(0, size).distinct().limit(5).toArray();
            Arrays.stream(open).forEach(row -> patterns[row] = -1);
            joinEverySubset(patterns, open, random, sums);
        });
        assertTrue(sums[0] > 0.4 * sums[1], "the prices are far below what the rows add");
    }

    /** Summing one weight many times rounds the same way again and again. */
    @Test
    void theRoundingOfLongCountsIsAllowedFor() {
        Seeds.repeat(10, "counts", random -> {
            BigDecimal weight = BigDecimal.valueOf(random.nextLong(1L << 62), 19);
            Case table = Case.noisy(random, 4000, 1, Loss.logistic(), 1);
            load(
                    table.withRows(IntStream.range(0, 4000)
                            .mapToObj(i -> new Case.Row(
                                    table.rows().get(i).x(),
                                    BigDecimal.valueOf(i % 2),
                                    i < 2 ? BigDecimal.ONE : weight))
                            .toList()),
                    0);
            double least = problem.scaledWeight() * StrictMath.log(2);
            assertTrue(loss.proven(cost(IntStream.range(0, 4000).toArray()).lower(0), 2) <= least * (1 + 1e-15));
        });
    }

    private void joinEverySubset(int[] patterns, int[] open, Random random, double[] sums) {
        int[] cells = Arrays.stream(patterns)
                .filter(bits -> bits >= 0)
                .distinct()
                .sorted()
                .toArray();
        int slot = random.nextInt(cells.length);
        TiedLevels levels = tie(2, patterns);
        CellCost cost = cost(rowsWith(patterns, cells[slot]));
        double[] reachable = new double[loss.bins()];
        Arrays.stream(open).forEach(row -> binned.addWeights(row, 1, reachable));
        double[] prices = cost.prices(levels.tilt(slot), reachable, meter);
        for (int subset = 1; subset < 1 << open.length; subset++) {
            int[] joined = patterns.clone();
            double paid = 0;
            for (int k = 0; k < open.length; k++) {
                if ((subset >> k & 1) != 0) {
                    joined[open[k]] = cells[slot];
                    paid += Math.max(0, binned.price(open[k], prices));
                }
            }
            double least = solved(2, joined);
            assertTrue(loss.proven(levels.lower() + paid, 10) <= least * (1 + 1e-14));
            sums[0] += paid;
            sums[1] += least - levels.lower();
        }
    }
}
