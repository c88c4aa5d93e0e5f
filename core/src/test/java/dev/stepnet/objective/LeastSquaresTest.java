package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Dataset;
import dev.stepnet.objective.OutputSolver.Solution;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Holds the certificate in doubles to the exact solution, on laws small enough to have one. */
class LeastSquaresTest {
    private static final int ROWS = 33;
    private static final Meter METER = Meter.unlimited();

    private static double[] noise(Random random, double size) {
        return IntStream.range(0, ROWS)
                .mapToDouble(row -> size * random.nextGaussian())
                .toArray();
    }

    private static double[] sum(double[] a, double[] b) {
        return IntStream.range(0, ROWS).mapToDouble(row -> a[row] + b[row]).toArray();
    }

    /** Two columns differ by one amount, and the target differs from a third by another. */
    private static Dataset.Builder table(Random random, double apart, double error) {
        double[] a = noise(random, 1);
        double[] b = noise(random, 1);
        return Dataset.builder()
                .column("a", a)
                .column("near", sum(a, noise(random, apart)))
                .column("b", b)
                .target(sum(b, noise(random, error)));
    }

    /** Tells whether doubles gave a certificate. */
    private static boolean check(Dataset.Builder table, ModelClass asked, boolean tied) {
        Dataset data = table.build();
        Problem problem = Problem.of(data, asked.resolve(data, true), METER);
        int[][] uses = tied ? new int[][] {{0}, {0, 1}} : new int[][] {{0}};
        int[][] rows = new int[uses.length][];
        Arrays.setAll(
                rows,
                cell -> CoupledCells.weighted(
                        problem,
                        IntStream.range(0, ROWS)
                                .filter(row -> row % uses.length == cell)
                                .toArray()));
        CoupledCells block = new CoupledCells(uses.length, rows, uses, problem.ridge());
        Solution rounded = new LeastSquares(problem).inDoubles(block, METER);
        if (rounded == null) {
            return false;
        }
        BigFraction least = new LeastSquares(problem).fromMoments(block, METER).lower();
        assertTrue(rounded.lower().compareTo(least) <= 0, "the bound is above the optimum");
        assertEquals(
                1,
                loss(problem, block, rounded.coefficients())
                        .divide(rounded.lower())
                        .doubleValue(),
                2e-11);
        return true;
    }

    private static BigFraction loss(Problem problem, CoupledCells block, BigFraction[] coefficients) {
        BigInteger[][] gram = ExactMoments.of(problem, block, METER);
        BigFraction[] residual = Arrays.copyOf(coefficients, gram.length);
        residual[coefficients.length] = problem.target.unit().negate();
        BigFraction sum = BigFraction.ZERO;
        for (int i = 0; i < gram.length; i++) {
            for (int j = 0; j < gram.length; j++) {
                sum = sum.add(residual[i].multiply(residual[j]).multiply(gram[i][j]));
            }
        }
        return sum.multiply(problem.table.weights().unit()).divide(ExactMoments.scale(block));
    }

    private static void assertBothOutcomes(List<Boolean> certified) {
        assertEquals(
                List.of(false, true), certified.stream().distinct().sorted().toList());
    }

    @Test
    void ordinaryTablesAreCertifiedUnderWeightsScalesAndARidge() {
        Seeds.repeat(30, "ordinary", random -> {
            Dataset.Builder table =
                    table(random, 1, 1).column("far", noise(random, Math.scalb(1.0, random.nextInt(-300, 300))));
            if (random.nextBoolean()) {
                table.weights(IntStream.range(0, ROWS)
                        .mapToDouble(row -> row == 0 ? 0 : random.nextDouble())
                        .toArray());
            }
            ModelClass asked = random.nextBoolean()
                    ? ModelClass.USUAL
                    : ModelClass.USUAL.with(ModelClass.RIDGE, new BigDecimal("2.5"));
            assertTrue(check(table, asked, random.nextBoolean()));
        });
    }

    @Test
    void nearlyEqualColumnsGiveATrueBoundOrNone() {
        List<Boolean> certified = new ArrayList<>();
        Seeds.repeat(
                150,
                "columns",
                random -> certified.add(check(
                        table(random, Math.scalb(1.0, -random.nextInt(8, 28)), 1), ModelClass.USUAL, false)));
        assertBothOutcomes(certified);
        assertFalse(check(table(new Random(1), 0, 1), ModelClass.USUAL, false));
    }

    @Test
    void aNearlyPerfectFitGivesATrueBoundOrNone() {
        List<Boolean> certified = new ArrayList<>();
        Seeds.repeat(
                100,
                "fit",
                random -> certified.add(
                        check(table(random, 1, Math.scalb(1.0, -random.nextInt(40))), ModelClass.USUAL, false)));
        assertBothOutcomes(certified);
        assertFalse(check(table(new Random(1), 1, 0), ModelClass.USUAL, false));
    }

    @Test
    void whatDoublesCannotHoldIsLeftToTheMoments() {
        Random random = new Random(1);
        assertFalse(check(table(random, 1, 1), ModelClass.USUAL.with(ModelClass.RIDGE, new BigDecimal("1e60")), false));
        // One row without weight sets the scale, beside which the squares of all others underflow.
        double[] weights = new double[ROWS];
        Arrays.fill(weights, 1, ROWS, 1);
        for (double outlier : new double[] {1e140, 1e160, 1e300}) {
            double[] values = noise(random, 1);
            values[0] = outlier;
            assertFalse(check(table(random, 1, 1).weights(weights).column("far", values), ModelClass.USUAL, false));
            assertFalse(check(table(random, 1, 1).weights(weights).target(values), ModelClass.USUAL, false));
        }
    }

    /** Unfinished steps leave a residual that the columns can still shorten, and the bound must take that off. */
    @Test
    void theBoundHoldsHoweverSlowlyTheStepsConverge() {
        List<Boolean> certified = new ArrayList<>();
        for (int step = 0; step < 400; step++) {
            // The first two rows can be fitted exactly, and the third not at all.
            double[] a = {1, 1, 1, 1 + 0x1p-19 * (1 + step * step / 64.0), 0, 0};
            FloatLeastSquares.Certified found = FloatLeastSquares.solve(
                    new DesignMatrix(2, a, new double[] {0, 0x1p-12, 1}, new double[] {1, 1, 1}), METER);
            certified.add(found != null);
            assertTrue(found == null || (found.lower() <= 1 && found.upper() >= 1));
        }
        assertBothOutcomes(certified);
    }

    /** On such short columns the square of a residual's product with them is 0 in doubles, however far off the fit is. */
    @Test
    void anUnderflowCertifiesNothingFalse() {
        for (int step = 0; step < 400; step++) {
            for (int[] exponents : new int[][] {{-430, -95}, {-300, -300}, {-45, -430}}) {
                double column = Math.scalb(1.0, exponents[0]);
                double target = Math.scalb(1.0, exponents[1]);
                double[] a = {column, column, column, column * (1 + 0x1p-19 * (1 + step * step / 64.0)), 0, 0};
                FloatLeastSquares.Certified found = FloatLeastSquares.solve(
                        new DesignMatrix(2, a, new double[] {0, 0x1p-12 * target, target}, new double[] {1, 1, 1}),
                        METER);
                assertTrue(found == null || found.lower() <= target * target);
            }
        }
    }
}
