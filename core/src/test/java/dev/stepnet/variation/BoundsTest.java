package dev.stepnet.variation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Groups;
import dev.stepnet.table.LinearForm;
import dev.stepnet.table.Table;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.FullProblem;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** The parts on which the bounds rest, fed with vectors that no solver would suggest. */
class BoundsTest {
    private static Table table(Case problem) {
        Dataset data = problem.dataset();
        List<String> inputs = Case.names(problem.inputs());
        return Table.withoutColumns(data, inputs, List.of()).canonical(data, inputs, List.of(), Meter.unlimited());
    }

    private static Domain domain(Table table) {
        return new Domain(table, Groups.by(table.inputs(), table.rows(), Meter.unlimited()), Meter.unlimited());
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
                Table table = table(problem);
                Objective objective = new Objective(table, kind, List.of(), true);
                Domain domain = domain(table);
                PointLoss loss = kind.needsLabels()
                        ? new Logistic(table, domain.groups, meter)
                        : new Squares(objective, domain.groups, meter);
                Evaluation zero = Evaluation.of(objective, Draft.withoutNeurons(Affine.ZERO), meter);
                Master master = new PenalisedMaster(objective, domain, loss, BigFraction.of(1, 4), zero);
                double reached = FullProblem.penalised(problem, 0.25);
                Pricing pricing = new Pricing(domain, 1, () -> false);
                for (int steps = 0; steps < 4; steps++) {
                    double[] vector =
                            loss.residuals(random.doubles(domain.size, -1, 1).toArray());
                    vector[0] += steps % 2;
                    Duals duals = Duals.of(vector).balanced();
                    int[] left = {2 * steps};
                    BigFraction atMost = pricing.price(duals.decimals(), price -> left[0]-- == 0)
                            .price()
                            .atMost();
                    assertTrue(Fractions.roundDown(master.bound(duals, atMost)) <= reached * (1 + 1e-12));
                }
            });
        }
    }

    @Test
    void aHalfspaceFromDoublesIsThatOfItsExactNeuron() {
        Seeds.repeat(60, "halfspace", random -> {
            Case problem = Case.random(random, 20, 3, Loss.squared(), false);
            Domain domain = domain(table(problem));
            double[] weights = random.doubles(domain.columns.length, -1, 1).toArray();
            double[] values = new double[domain.size];
            domain.evaluate(weights, values);
            weights[0] -= values[random.nextInt(domain.size)] + Math.pow(10, -random.nextInt(18));
            Halfspace halfspace = domain.halfspace(weights);
            for (int point = 0; halfspace != null && point < domain.size; point++) {
                assertEquals(
                        halfspace.has(point) ? 1 : -1,
                        new LinearForm(halfspace.neuron(), domain.features).signum(point));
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
        Mapping face = Mapping.of(data, row -> "").face(1, 3, Meter.unlimited());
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
