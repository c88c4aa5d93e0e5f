package dev.stepnet.method.columns;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Hadamard;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.problem.Tolerance;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.LinearForm;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.FullProblem;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The parts on which the bounds rest, fed with vectors that no solver would suggest. */
class BoundsTest {
    private static IntegerTable table(Case problem) {
        return table(problem.dataset(), Case.names(problem.inputs()));
    }

    private static IntegerTable table(Dataset data, List<String> inputs) {
        return IntegerTable.withoutColumns(data, inputs, List.of(), true)
                .canonical(data, inputs, List.of(), Meter.unlimited());
    }

    private static PointSet pointSet(IntegerTable table) {
        return new PointSet(
                table, DistinctPoints.by(table.inputs(), table.rows(), Meter.unlimited()), Meter.unlimited());
    }

    @Test
    void balancedDualsSumToZeroAndOnlyShrink() {
        Seeds.repeat(200, "balance", random -> {
            double shift = random.nextDouble() - 0.5;
            Duals duals = Duals.of(random.doubles(1 + random.nextInt(30), -0.5, 0.5)
                    .map(entry -> 1e-20 * (entry + shift))
                    .toArray());
            long[] balanced = duals.balanced().values();
            assertEquals(0, Arrays.stream(balanced).sum());
            for (int i = 0; i < balanced.length; i++) {
                assertTrue(
                        Math.min(0, duals.values()[i]) <= balanced[i] && balanced[i] <= Math.max(0, duals.values()[i]));
            }
        });
    }

    @Test
    void anyDualsAndAnyStoppedPricingGiveATrueBound() {
        Meter meter = Meter.unlimited();
        for (Loss kind : List.of(Loss.squared(), Loss.logistic())) {
            Seeds.repeat(20, "duals " + kind, random -> {
                Case problem = Case.random(random, 8, 2, kind, true);
                IntegerTable table = table(problem);
                Problem objective = new Problem(
                        table, ModelClass.USUAL.with(ModelClass.LOSS, kind).withPenalty(0.25), List.of());
                PointSet pointSet = pointSet(table);
                PointLoss loss = kind.needsLabels()
                        ? new Logistic(table, pointSet.groups, meter)
                        : new Squares(objective, pointSet.groups, meter);
                Evaluation zero = Evaluation.of(objective, NetworkWeights.withoutNeurons(Affine.ZERO), meter);
                Master master = new PenalisedMaster(
                        objective, pointSet, loss, new Incumbent<>(zero, Evaluation::loss, Tolerance.NONE));
                double reached = FullProblem.penalised(problem, 0.25);
                ExactPricing pricing = new ExactPricing(pointSet, 1, () -> false);
                for (int steps = 0; steps < 4; steps++) {
                    double[] vector =
                            loss.residuals(random.doubles(pointSet.size, -1, 1).toArray());
                    vector[0] += steps % 2;
                    Duals duals = Duals.of(vector).balanced();
                    int[] left = {2 * steps};
                    Price stopped = pricing.price(duals.column(), price -> left[0]-- == 0)
                            .price();
                    BigFraction bound = master.bound(duals, stopped);
                    assertTrue(Fractions.roundDown(bound) <= reached * (1 + 1e-12));
                    assertEquals(
                            bound, master.bound(duals, new Price(List.of(), BigFraction.ZERO, stopped.atMost(), 0)));
                }
            });
        }
    }

    @Test
    void theVariationsBoundsRestOnTheLimitAndNotOnWhatWasFound() {
        FiniteFunction function = FiniteFunction.of(
                Dataset.builder().column("x", 1, 2, 3).target(0.5, -2, 4).build(), row -> "");
        Price stopped = new Price(List.of(), BigFraction.ONE, BigFraction.of(3), 0);
        assertEquals(BigFraction.of(13, 6), function.bound(new Duals(new long[] {1, -1, 1}, 0), stopped));
        assertEquals(BigFraction.of(81, 26), new Correlation(function).bound());
    }

    @Test
    void aStoppedPricingEnclosesTheLargestCorrelation() {
        Random random = new Random(2);
        PointSet pointSet = pointSet(table(Case.noisy(random, 70, 3, Loss.squared())));
        IntegerColumn column =
                Duals.of(random.doubles(pointSet.size, -1, 1).toArray()).column();
        BigDecimal[] vector = column.decimals();
        List<Price> prices = new ArrayList<>();
        Price last = new ExactPricing(pointSet, 1, () -> false)
                .price(column, price -> !prices.add(price))
                .price();
        assertEquals(last.attained(), last.atMost());
        assertTrue(prices.size() > 2);
        for (Price price : prices) {
            assertTrue(price.attained().compareTo(last.atMost()) <= 0
                    && price.atMost().compareTo(last.atMost()) >= 0);
        }
        HalfspaceColumn best = last.found().get(last.found().size() - 1);
        BigDecimal sum = IntStream.range(0, vector.length)
                .mapToObj(point -> best.has(point) ? vector[point] : vector[point].negate())
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        assertEquals(0, Fractions.of(sum.abs()).compareTo(last.attained()));
    }

    /** Points 0 and 1 have two rows each, of weights 1 and w, and point 2 has no weight. */
    private static PointLoss squares(int w, int first, int second) {
        Dataset data = Dataset.builder()
                .column("x", 0, 0, 1, 1, 2)
                .target(first, 0, second, 0, 0)
                .weights(1, w, 1, w, 0)
                .build();
        IntegerTable table = table(data, List.of("x"));
        return new Squares(new Problem(table, ModelClass.USUAL, List.of()), pointSet(table).groups, Meter.unlimited());
    }

    @Test
    void theSquaredBoundIsRoundedDown() {
        for (int w = 1; w < 40; w++) {
            // Targets of 0 beside ones of 7 and -4 leave a scatter, and means 11 / (1 + w) apart.
            PointLoss loss = squares(w, 7, -4);
            BigFraction scatter = BigFraction.of(65 * w, 1 + w);
            assertJustBelow(scatter, loss.bound(new long[3], BigFraction.ONE));
            assertJustBelow(scatter, loss.bound(new long[] {1, -2, 1}, BigFraction.ONE));
            assertJustBelow(scatter, loss.bound(new long[] {-1, 1, 0}, BigFraction.ONE));
            for (int t : new int[] {1, 10, 11, 100}) {
                int best = Math.min(t, 11);
                BigFraction gain = BigFraction.of(22 * best - best * best, 2 * (1 + w));
                BigFraction bound = loss.bound(new long[] {1, -1, 0}, BigFraction.of(t));
                assertJustBelow(scatter.add(gain), bound);
                assertJustBelow(gain, bound.subtract(loss.bound(new long[3], BigFraction.ONE)));
            }
        }
    }

    private static void assertJustBelow(BigFraction exact, BigFraction bound) {
        BigFraction room = exact.subtract(bound);
        assertTrue(room.signum() >= 0 && room.doubleValue() < 1e-12 * exact.doubleValue(), () -> exact + ", " + bound);
    }

    /** Each point has a row of either label, with weights 1 and 2. */
    @Test
    void theLogisticBoundIsRoundedDownAndKeepsItsDomain() {
        BigFraction log2 = Fractions.of(new BigDecimal("0.693147180559945309417232121458"));
        BigFraction log3 = Fractions.of(new BigDecimal("1.098612288668109691395245236922"));
        for (int points = 2; points < 60; points += 2) {
            Dataset data = Dataset.builder()
                    .column(
                            "x",
                            IntStream.range(0, 2 * points)
                                    .mapToDouble(i -> i >> 1)
                                    .toArray())
                    .target(IntStream.range(0, 2 * points)
                            .mapToDouble(i -> i % 2)
                            .toArray())
                    .weights(IntStream.range(0, 2 * points)
                            .mapToDouble(i -> 1 + i % 2)
                            .toArray())
                    .build();
            IntegerTable table = table(data, List.of("x"));
            PointLoss loss = new Logistic(table, pointSet(table).groups, Meter.unlimited());
            BigFraction each = log3.multiply(3).subtract(log2.multiply(2));
            assertJustBelow(each.multiply(points), loss.bound(new long[points], BigFraction.ONE));
            // Beyond a factor of 1, the points with a dual of -1 would fall for ever. At 1 they add nothing.
            long[] duals =
                    IntStream.range(0, points).mapToLong(i -> 1 - 2 * (i % 2)).toArray();
            assertJustBelow(each.multiply(points / 2), loss.bound(duals, BigFraction.of(50)));
        }
    }

    @Test
    void aFaceIsLeftAfterItsNodesWithATrueBound() {
        FiniteFunction face = FiniteFunction.of(Hadamard.sylvester(8).onGrid(), row -> "");
        List<BigFraction> bounds = new ArrayList<>();
        VariationRun.boundByFace(face, 0, 1, new Deadline(null, () -> false), bounds::add);
        assertTrue(bounds.stream().allMatch(bound -> bound.doubleValue() < 10));
        VariationRun.boundByFace(face, Long.MAX_VALUE, 1, new Deadline(null, () -> false), bounds::add);
        double last = bounds.get(bounds.size() - 1).doubleValue();
        assertTrue(last > 10.42154 && last < 10.4215511, () -> "" + last);
    }

    @Test
    void aHalfspaceFromDoublesIsThatOfItsExactNeuron() {
        Seeds.repeat(60, "halfspace", random -> {
            Case problem = Case.random(random, 20, 3, Loss.squared(), false);
            PointSet pointSet = pointSet(table(problem));
            double[] weights = random.doubles(pointSet.inputs() + 1, -1, 1).toArray();
            double[] values = new double[pointSet.size];
            pointSet.floats.evaluate(weights, values);
            weights[0] -= values[random.nextInt(pointSet.size)] + Math.pow(10, -random.nextInt(18));
            HalfspaceColumn halfspace = pointSet.halfspace(weights);
            for (int point = 0; halfspace != null && point < pointSet.size; point++) {
                assertEquals(
                        halfspace.has(point) ? 1 : -1,
                        new LinearForm(halfspace.neuron(), pointSet.features).signum(point));
            }
        });
    }

    @Test
    void aFaceKeepsItsPointsAndValues() {
        Dataset data = Dataset.builder()
                .column("a", 0, 0, 0, 1, 1, 1, 1)
                .column("b", 1, 2, 3, 4, 3, 2, 1)
                .target(1, 1, 2, 7, 5, -5, 5)
                .build();
        FiniteFunction face = FiniteFunction.of(data, row -> "").face(1, 3, Meter.unlimited());
        assertEquals(List.of("b"), face.table().names());
        assertEquals("[1, 2, 3]", Arrays.toString(face.table().inputs().get(0).decimals()));
        assertEquals("[5, -5, 5]", Arrays.toString(face.values().decimals()));
    }

    @Test
    void theLineSearchFindsTheBestPlace() {
        Seeds.repeat(200, "line", random -> {
            int size = 1 + random.nextInt(60);
            double[] values =
                    random.ints(size, -9, 9).mapToDouble(value -> value + 0.5).toArray();
            double[] speeds = random.ints(size, -4, 5).asDoubleStream().toArray();
            double[] duals = random.ints(size, -5, 6).asDoubleStream().toArray();
            double step = new LineSearch(size).step(values, speeds, duals, 3, 0.5);
            // Every crossing is at a multiple of 1/24.
            double best = IntStream.range(-72, 72)
                    .mapToDouble(place -> sum(values, speeds, duals, (place + 0.5) / 24))
                    .max()
                    .orElseThrow();
            assertEquals(best, sum(values, speeds, duals, step));
        });
    }

    private static double sum(double[] values, double[] speeds, double[] duals, double step) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> values[i] + step * speeds[i] > 0 ? duals[i] : 0)
                .sum();
    }
}
