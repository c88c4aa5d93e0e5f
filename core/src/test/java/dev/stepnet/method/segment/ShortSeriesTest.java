package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ShortSeriesTest {
    @Test
    void findsTheOptimumOfAWholeFitWithNoBreakToSpare() {
        Random random = new Random(2);
        int solved = 0;
        for (int trial = 0; trial < 300; trial++) {
            int rows = 4 + random.nextInt(16);
            int levels = random.nextBoolean() ? 2 : 1000;
            Dataset data = Dataset.builder()
                    .column("x", random.ints(rows, 0, 12).asDoubleStream().toArray())
                    .column("z", random.ints(rows, 0, 3).asDoubleStream().toArray())
                    .target(random.ints(rows, 0, levels).asDoubleStream().toArray())
                    .weights(IntStream.range(0, rows)
                            .mapToDouble(row -> row == 0 ? 1 : random.nextInt(3))
                            .toArray())
                    .counts(random.ints(rows, 1, 3).asDoubleStream().toArray())
                    .build();
            Fit fit = Trainer.builder()
                    .inputs(List.of("x"))
                    .regressors(List.of("z", "x").subList(0, random.nextInt(3)))
                    .loss(Loss.squared())
                    .layers(1 + random.nextInt(3))
                    .minRows(1 + random.nextInt(4))
                    .threads(1)
                    .build()
                    .fit(data);
            Problem problem = Problem.of(data, ModelClass.of(fit.options()), Meter.unlimited());
            ShortSeries.Solution found = ShortSeries.solve(
                            new RunContext(problem, RunSettings.quiet(0, 1, new Deadline(null, () -> false)), null))
                    .orElse(null);
            if (found != null) {
                solved++;
                assertEquals(fit.objective(), found.loss().doubleValue(), 1e-9 * fit.objective());
                assertTrue(found.lower().compareTo(fit.exactObjective()) <= 0);
                List<BigFraction> cuts = found.lastValues();
                double loss = found.loss().doubleValue();
                assertEquals(loss, lossOf(problem, cuts), 1e-9 * loss);
                for (BigFraction cut : cuts) {
                    assertTrue(lossOf(
                                    problem,
                                    cuts.stream()
                                            .filter(other -> !other.equals(cut))
                                            .toList())
                            > loss);
                }
            }
        }
        assertTrue(solved > 200, solved + " solved");
    }

    private static double lossOf(Problem problem, List<BigFraction> cuts) {
        List<Affine> layer = cuts.stream()
                .map(cut -> Affine.of(Map.of(0, BigFraction.ONE), cut.negate()))
                .toList();
        Meter meter = Meter.unlimited();
        RowPartition cells = RowPartition.of(
                layer,
                problem.table().inputs(),
                DistinctPoints.singles(problem.table().rows()),
                meter);
        return new ConvexOutput(problem).fit(cells, meter).lower().doubleValue();
    }
}
