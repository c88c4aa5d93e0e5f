package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Laws with too many long coefficients to solve for in integers. */
class ManyRegressorsTest {
    private static final int COLUMNS = 30;

    private final Random random = new Random(1);

    private double[][] normal(int columns, int rows) {
        double[][] values = new double[columns][rows];
        Arrays.stream(values).forEach(column -> Arrays.setAll(column, row -> random.nextGaussian()));
        return values;
    }

    private static Dataset.Builder table(double[][] columns) {
        Dataset.Builder data = Dataset.builder();
        IntStream.range(0, columns.length).forEach(j -> data.column("x" + j, columns[j]));
        return data;
    }

    private static Column column(int rows, IntFunction<BigDecimal> values) {
        return Column.of(IntStream.range(0, rows).mapToObj(values).toList());
    }

    private static Trainer.Builder oneLaw() {
        return Trainer.builder().layers(0).shortcut();
    }

    private static void assertProves(BigFraction optimum, Fit fit) {
        assertTrue(fit.isOptimal());
        assertTrue(fit.exactLowerBound().compareTo(optimum) <= 0, "the bound is above the optimum");
        assertEquals(optimum.doubleValue(), fit.objective(), 1e-12 * optimum.doubleValue());
    }

    /** Each point has two rows, whose weighted errors cancel. So the law that made the targets is the best. */
    @Test
    void findsAKnownOptimumUnderWeightsAndAtAnyScale() {
        for (int points : new int[] {50, 1100}) {
            double[][] at = normal(COLUMNS + 3, points);
            Arrays.setAll(at[1], i -> at[1][i] * 1e200);
            Arrays.setAll(at[2], i -> at[2][i] * 1e-200);
            Arrays.setAll(at[3], i -> at[4][i] + at[5][i]);
            at[6] = at[7];
            Dataset.Builder data = Dataset.builder();
            for (int j = 0; j < COLUMNS; j++) {
                double[] values = at[j];
                data.column("x" + j, column(2 * points, row -> Fractions.shortestDecimal(values[row / 2])));
            }
            IntFunction<BigDecimal> weight = row -> Fractions.shortestDecimal(Math.abs(at[COLUMNS + row % 2][row / 2]));
            IntFunction<BigDecimal> error = row ->
                    row % 2 == 0 ? weight.apply(row + 1) : weight.apply(row - 1).negate();
            IntFunction<BigDecimal> law = row -> Fractions.shortestDecimal(at[0][row / 2])
                    .multiply(new BigDecimal("0.123456789012345678901234567890123456789012345678901"));
            data.weights(column(2 * points, weight))
                    .target(column(2 * points, row -> law.apply(row).add(error.apply(row))));
            BigDecimal optimum = IntStream.range(0, 2 * points)
                    .mapToObj(row -> error.apply(row).pow(2).multiply(weight.apply(row)))
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            assertProves(Fractions.of(optimum), oneLaw().build().fit(data.build()));
        }
    }

    /** Each point has two rows, 1 above and 1 below its first column. */
    @Test
    void aLargeOrdinaryTableIsProvedFromDoubles() {
        double[][] at = normal(80, 900);
        double[][] x = Arrays.stream(at)
                .map(column -> IntStream.range(0, 1800)
                        .mapToDouble(row -> column[row / 2])
                        .toArray())
                .toArray(double[][]::new);
        Column y =
                column(1800, row -> Fractions.shortestDecimal(x[0][row]).add(BigDecimal.valueOf(2L * (row % 2) - 1)));
        Fit fit = oneLaw().build().fit(table(x).target(y).build());
        assertProves(BigFraction.of(1800), fit);
        assertTrue(fit.lowerBound() < 1800, "exact moments would have left no gap");
    }

    @Test
    void aPerfectFitKeepsItsFractions() {
        double[][] x = normal(COLUMNS, 80);
        Dataset data = table(x).column("triple", column(80, row -> BigDecimal.valueOf(3L * row * row)))
                .target(column(
                        80, row -> Fractions.shortestDecimal(x[2][row]).add(BigDecimal.valueOf((long) row * row + 5))))
                .build();
        Fit fit = oneLaw().build().fit(data);
        assertProves(BigFraction.ZERO, fit);
        Affine law = fit.network().base();
        assertEquals(
                List.of(BigFraction.ONE, BigFraction.of(1, 3)),
                List.copyOf(law.weights().values()));
    }

    /** Where the objective is flat along a slope, the loss falls at the rate at which the ridge rises. */
    @Test
    void aRidgeBalancesTheLoss() {
        double[][] x = normal(COLUMNS, 60);
        double[] y = normal(1, 60)[0];
        Fit fit = oneLaw().ridge(2.5).build().fit(table(x).target(y).build());
        assertTrue(fit.isOptimal());
        for (int j = 0; j < COLUMNS; j++) {
            double mean = Arrays.stream(x[j]).average().orElseThrow();
            double variance =
                    Arrays.stream(x[j]).map(v -> (v - mean) * (v - mean)).sum() / y.length;
            double pull = 0;
            for (int i = 0; i < y.length; i++) {
                int row = i;
                pull += x[j][i]
                        * (y[i]
                                - fit.network()
                                        .predict(Arrays.stream(x)
                                                .mapToDouble(c -> c[row])
                                                .toArray()));
            }
            assertEquals(
                    2.5
                            * variance
                            * fit.network()
                                    .base()
                                    .weights()
                                    .getOrDefault(j, BigFraction.ZERO)
                                    .doubleValue(),
                    pull,
                    1e-9);
        }
    }

    @Test
    void theLeavesOfASearchAreCertifiedToo() {
        double[][] x = normal(COLUMNS, 160);
        double[] y = normal(1, 160)[0];
        Arrays.setAll(y, row -> y[row] + (row % 2 + row / 2 % 2 > 0 ? 50 * x[0][row] : 0));
        Dataset data = table(x).column("a", column(160, row -> BigDecimal.valueOf(row % 2)))
                .column("b", column(160, row -> BigDecimal.valueOf(row / 2 % 2)))
                .target(y)
                .build();
        Fit fit = Trainer.builder()
                .inputs(List.of("a", "b"))
                .regressors(IntStream.range(0, COLUMNS).mapToObj(j -> "x" + j).toList())
                .build()
                .fit(data);
        assertTrue(fit.isOptimal());
        assertEquals(
                List.of(40, 120),
                fit.regions().stream().map(Region::rows).sorted().toList());
    }

    @Test
    void aRepeatedColumnChangesNothingUnderAnotherLoss() {
        double[][] x = normal(COLUMNS, 80);
        double[] y = normal(1, 80)[0];
        Trainer trainer = oneLaw().loss(Loss.huber(1)).build();
        Fit plain = trainer.fit(table(x).target(y).build());
        Fit repeated = trainer.fit(table(x).column("again", x[3]).target(y).build());
        assertTrue(plain.isOptimal() && repeated.isOptimal());
        assertEquals(plain.objective(), repeated.objective(), 1e-6 * plain.objective());
    }
}
