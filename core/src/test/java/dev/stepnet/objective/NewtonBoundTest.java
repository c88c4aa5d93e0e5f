package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.TiedCase;
import dev.stepnet.work.Meter;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NewtonBoundTest {
    private final Meter meter = Meter.unlimited();
    private int blocks;
    private int tight;

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:0.2", "huber:0.3", "huber:1e9", "logistic", "poisson"})
    void anyStartGivesABoundAndAGoodOneATightBound(String name) {
        Seeds.repeat(40, name, random -> {
            Case table = Case.noisy(random, Case.pick(random, List.of(12, 40, 200)), 2, Loss.parse(name), 2)
                    .withClass(List.of(0), random.nextInt(4) > 0, 1);
            check(
                    (random.nextBoolean() ? TiedCase.of(table, random) : new TiedCase(table, List.of(), 0, 0))
                            .problem(),
                    random);
        });
        assertTrue(tight > 0.6 * blocks, () -> tight + " of " + blocks);
    }

    @ParameterizedTest
    @ValueSource(strings = {"absolute", "quantile:1e-9", "huber:1e-7", "huber:3"})
    void roundingIsAllowedFor(String name) {
        Seeds.repeat(60, name, random -> {
            Case table = Case.faint(random, 30, 1, Loss.parse(name), 2);
            check(Problem.of(table.dataset(), table.modelClass(), meter), random);
        });
    }

    private void check(Problem problem, Random random) {
        int rows = problem.table().rows();
        RowPartition cells = RowPartition.of(
                2,
                DistinctPoints.singles(rows),
                random.ints(rows, 0, 1 + random.nextInt(4)).toArray(),
                bits -> BitSet.valueOf(new long[] {bits}));
        NewtonBound newton = NewtonBound.of(problem);
        for (CoupledCells block : CoupledCells.of(problem, cells, meter)) {
            if (block.size() == 0) {
                continue;
            }
            double least = problem.loss()
                    .solver(problem)
                    .solve(block, meter)
                    .upper()
                    .divide(problem.unit())
                    .doubleValue();
            double[] guesses = new double[block.rows().length * WarmStart.stride(problem)];
            WarmStart start = new WarmStart(problem, block, guesses, 0);
            newton.estimate(block, start, Double.MAX_VALUE, 1e-9 * least, meter);
            double lower = newton.estimate(block, start, Double.MAX_VALUE, 1e-9 * least, meter)
                    .lower();
            assertTrue(lower <= least * (1 + 1e-15), () -> lower + " is above " + least);
            blocks++;
            tight += lower >= least * (1 - 3.0 * block.rows().length / block.size()) ? 1 : 0;
            for (double shake = 1e-3; shake < 30; shake *= 2) {
                double[] shaken = guesses.clone();
                for (int j = 0; j < shaken.length; j++) {
                    shaken[j] += (j + 1) % WarmStart.stride(problem) == 0 ? 0 : shake * random.nextGaussian();
                }
                // Asking for just too much takes up the first false bound that comes along.
                double early = newton.estimate(block, new WarmStart(problem, block, shaken, 0), least, 0, meter)
                        .lower();
                assertTrue(early <= least * (1 + 1e-15), () -> early + " is above " + least);
            }
        }
    }

    @Test
    void everyTurnedLineStaysBelowItsLoss() {
        Seeds.repeat(300, "lines", random -> {
            TangentLoss function = Case.pick(
                    random, List.of(new LogisticPull(), new ClippedPull(1, 1, true), new ClippedPull(0.2, 0.8, false)));
            double width = function.width(random.nextDouble(), 20);
            TangentLoss.Tangent line = new TangentLoss.Tangent();
            TangentLoss.Tangent other = new TangentLoss.Tangent();
            double output = 1 + random.nextGaussian();
            function.touch(1, output, width, false, line);
            for (double share = -1; share <= 1; share += 0.5) {
                double s = share * function.room(width);
                double value = line.value - line.curvature * (s * s + function.drift(width) * Math.abs(s));
                for (double move = 1e-3; move < 1e6; move *= 1.5) {
                    for (double away : new double[] {move, -move}) {
                        function.touch(1, output + away, width, false, other);
                        assertTrue(value - (line.pull - line.curvature * s) * away <= other.loss + 1e-12 * (1 + move));
                    }
                }
            }
        });
    }

    @Test
    void theLogisticTableIsGoodToAFewRoundings() {
        TangentLoss.Tangent tangent = new TangentLoss.Tangent();
        for (double margin = -40; margin < 40; margin += 0.00173) {
            new LogisticPull().touch(-1, -margin, 1, false, tangent);
            double loss = LogisticLoss.atMargin(margin, LogisticLoss.odds(margin));
            double wrong = 1 / (1 + StrictMath.exp(margin));
            assertEquals(loss, tangent.value, 1e-15 * loss);
            assertEquals(-wrong, tangent.pull, 1e-15 * wrong);
        }
    }
}
