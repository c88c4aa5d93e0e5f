package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.loss.Loss;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.ExactPoisson;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The parts of the bounds under Poisson loss, each against a long calculation or a finished solve. */
class PoissonBoundsTest {
    private final Meter meter = Meter.unlimited();

    private Problem problem(List<Case.Row> rows) {
        Case table = new Case(rows, List.of(0), List.of(), new int[] {1}, true, Loss.poisson(), 1);
        return Problem.of(table.dataset(), table.modelClass(), meter);
    }

    private static CoupledCells whole(Problem problem) {
        int[] rows = CoupledCells.weighted(
                problem, IntStream.range(0, problem.table().rows()).toArray());
        return new CoupledCells(1, new int[][] {rows}, new int[][] {{0}});
    }

    @Test
    void aRowsLossIsGoodToAFewRoundings() {
        Seeds.repeat(400, "rows", random -> {
            double count = Math.pow(10, 30 * random.nextGaussian() % 100);
            double mean = count
                    * Math.exp(random.nextGaussian() * Math.pow(10, 1 - random.nextInt(random.nextBoolean() ? 3 : 14)));
            double loss = ExactPoisson.loss(new BigDecimal(count), new BigDecimal(mean))
                    .doubleValue();
            assertEquals(loss, PoissonLoss.atMean(count, mean), PoissonLoss.ROUNDINGS * Rounding.EPSILON * loss);
        });
        assertEquals(2 * (Math.log(2) - 1 + 900), PoissonLoss.at(2, -900), 1e-12);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 15})
    void noBoundOnOneMeanIsAboveItsLeastLoss(int digits) {
        Seeds.repeat(30, digits, random -> {
            List<Case.Row> rows = ExactPoisson.series(random, 30, digits).subList(0, 3 + random.nextInt(12));
            Problem problem = problem(rows);
            BigFraction least = Fractions.of(ExactPoisson.least(rows)).divide(problem.unit());
            CoupledCells block = whole(problem);
            double solved =
                    problem.loss().solver(problem).estimate(block, meter).lower();
            assertTrue(BigFraction.from(solved).compareTo(least) <= 0, rows::toString);
            assertEquals(least.doubleValue(), solved, (digits > 9 ? 1e-3 : 1e-8) * solved + 1e-9, rows::toString);
            WarmStart start = new WarmStart(problem, block, new double[2], 0);
            for (int round = 0; round < 3; round++) {
                double stepped = NewtonBound.of(problem)
                        .estimate(block, start, Double.MAX_VALUE, 1e-12, meter)
                        .lower();
                assertTrue(BigFraction.from(stepped).compareTo(least) <= 0, rows::toString);
            }
            LevelLoss levels = problem.loss().onLevels(problem);
            if (levels != null) {
                BinnedPoints binned = new BinnedPoints(problem, levels, DistinctPoints.singles(rows.size()), meter);
                double[] histogram = binned.emptyHistogram();
                IntStream.range(0, rows.size()).forEach(row -> binned.add(row, histogram));
                double summed =
                        levels.proven(levels.empty().plus(histogram, meter).lower(0), 1);
                assertTrue(BigFraction.from(summed).compareTo(least) <= 0, rows::toString);
                assertEquals(least.doubleValue(), summed, 1e-6 * summed + 1e-4, rows::toString);
            }
        });
    }

    /** Away from the best laws, the tangents' value is too high by the cost of turning them, or they lack the room. */
    @ParameterizedTest
    @ValueSource(strings = {"poisson", "logistic"})
    void theTangentsAtAnyLawsGiveABound(String name) {
        int[] positive = {0};
        Seeds.repeat(150, name, random -> {
            Case table = Case.random(random, 8, 1, Loss.parse(name), true, 1).withClass(List.of(0), true, 1);
            Problem problem = Problem.of(table.dataset(), table.modelClass(), meter);
            CoupledCells block = whole(problem);
            double least = problem.loss().solver(problem).estimate(block, meter).upper();
            TangentLoss function = problem.loss().smooth(problem);
            DesignMatrix design = DesignMatrix.of(problem, block, meter);
            double[] targets = Arrays.stream(block.rows()[0])
                    .mapToDouble(row -> function.target(problem, row))
                    .toArray();
            for (int guess = 0; guess < 200; guess++) {
                double[] x = random.doubles(design.columns(), -6, 3).toArray();
                double bound = new DesignTangents(function, design, targets, x, meter).bound(meter);
                assertTrue(bound <= least * (1 + 1e-14), table::toString);
                positive[0] += bound > 0 ? 1 : 0;
            }
        });
        assertTrue(positive[0] > 100);
    }

    /** These counts of 0 can all be fitted, yet Newton's step gains only three quarters of their loss. */
    @Test
    void aStepThatWouldMakeAMeanNegativeProvesNothing() {
        TangentLoss function = new PoissonPull(problem(ExactPoisson.series(new Random(1), 3, 1)));
        DesignMatrix design = new DesignMatrix(1, new double[] {0.25, 0.75}, new double[2], new double[] {0.75, 0.25});
        assertEquals(0, new DesignTangents(function, design, new double[2], new double[1], meter).bound(meter));
    }

    /** Under a slope each row's output is rounded in its own way, which huge pulls magnify. */
    @Test
    void aBoundIsBelowTheTrueLossOfItsOwnLaw() {
        Seeds.repeat(60, "own law", random -> {
            List<Case.Row> rows = IntStream.range(0, 5)
                    .mapToObj(i -> new Case.Row(
                            List.of(BigDecimal.valueOf(i)),
                            BigDecimal.valueOf((1L << (45 + i)) + random.nextInt(1 << 23)),
                            BigDecimal.ONE))
                    .toList();
            Case table = new Case(rows, List.of(0), List.of(0), new int[0], true, Loss.poisson(), 1);
            Problem problem = Problem.of(table.dataset(), table.modelClass(), meter);
            OutputFit fit = new ConvexOutput(problem)
                    .fit(RowPartition.of(0, DistinctPoints.singles(5), new int[5], bits -> new BitSet()), meter);
            BigDecimal loss = rows.stream()
                    .map(row -> ExactPoisson.loss(
                            row.y(),
                            ExactPoisson.exp(Fractions.round(
                                    fit.network()
                                            .base()
                                            .apply(input -> Fractions.of(row.x().get(0))),
                                    new MathContext(60)))))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            assertTrue(fit.lower().compareTo(Fractions.of(loss)) <= 0);
            assertEquals(loss.doubleValue(), fit.lower().doubleValue(), 1e-5);
        });
    }
}
