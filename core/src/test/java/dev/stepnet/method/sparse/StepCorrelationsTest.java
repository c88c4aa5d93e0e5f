package dev.stepnet.method.sparse;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.testing.Case;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StepCorrelationsTest {
    private static Thresholds steps(Problem problem, int column) {
        IntegerColumn input = problem.table().inputs().get(column);
        DistinctPoints values =
                DistinctPoints.by(List.of(input), problem.table().rows(), Meter.unlimited());
        int[] sizes = Arrays.copyOfRange(values.start(), 1, values.count());
        return new Thresholds(
                column,
                input,
                true,
                values.rows(),
                sizes,
                Arrays.stream(sizes).asDoubleStream().toArray(),
                new double[0],
                new long[0]);
    }

    private static Thresholds.Range below(Thresholds.Range from, int levels, Random random) {
        return levels == 0 || from.open == 0
                ? from
                : below((Thresholds.Range) from.split(Meter.unlimited()).get(random.nextInt(2)), levels - 1, random);
    }

    /** With many columns the tables are shallow, and are filled from ranges rather than from single steps. */
    @ParameterizedTest
    @ValueSource(ints = {2, 300})
    void everyPairOfStepsIsWithinItsRangesLimits(int columns) {
        Random random = new Random(columns);
        int rows = 500;
        Problem problem = Tables.problem(Case.noisy(random, rows, columns, Loss.squared(), 2), 1);
        List<Thresholds> steps = IntStream.range(0, columns)
                .mapToObj(column -> steps(problem, column))
                .toList();
        StepCorrelations correlations =
                new StepCorrelations(new CentredTarget(problem), steps, 2 + random.nextInt(2), Meter.unlimited());
        double[] limits = new double[2];
        for (int trial = 0; trial < 3000; trial++) {
            int second = random.nextInt(2);
            Thresholds.Range a = below(steps.get(0).all(), random.nextInt(10), random);
            Thresholds.Range b = below(steps.get(second).all(), random.nextInt(10), random);
            correlations.limits(a, b, correlations.table(0, second, Meter.unlimited()), limits, Meter.unlimited());
            long[] one = below(a, 99, random).sure;
            long[] other = below(b, 99, random).sure;
            double x = Bits.common(one, one);
            double y = Bits.common(other, other);
            double correlation =
                    (Bits.common(one, other) * (double) rows - x * y) / Math.sqrt(x * (rows - x) * y * (rows - y));
            assertTrue(
                    limits[0] <= correlation && correlation <= limits[1],
                    () -> correlation + " " + Arrays.toString(limits));
        }
    }
}
