package dev.stepnet.method.neuron;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.testing.Algebra;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class InfeasibilityTest {
    /** The literals that ask a neuron to fire on just the points of a mask. */
    private static int[] firingOn(int mask, LabelledPoints points) {
        return IntStream.range(0, points.size())
                .map(i -> points.isPositive(i) == ((mask >> i & 1) != 0) ? Literal.right(i) : Literal.wrong(i))
                .toArray();
    }

    private static List<Integer> separable(LabelledPoints points) {
        return Algebra.separableSubsets(IntStream.range(0, points.size())
                .mapToObj(i -> Arrays.stream(IntegerColumn.row(points.columns(), i))
                        .map(BigFraction::of)
                        .toArray(BigFraction[]::new))
                .toList());
    }

    private static void assertAgreesWithOracle(LabelledPoints points) {
        List<Integer> separable = separable(points);
        for (int mask = 0; mask < 1 << points.size(); mask++) {
            boolean proved = Infeasibility.isProved(firingOn(mask, points), points, Meter.unlimited());
            assertFalse(proved && separable.contains(mask));
            // With one dependency among the points, there is no smaller part to miss.
            if (points.size() <= points.columns().size() + 2) {
                assertEquals(!separable.contains(mask), proved);
            }
        }
    }

    @Test
    void provesOnlyWhatNoNeuronSatisfies() {
        Seeds.repeat(300, "degenerate", random -> {
            int columns = 1 + random.nextInt(3);
            LabelledPoints points = BareNeuron.points(
                    Case.random(random, columns + 2 + random.nextInt(2), columns, Loss.zeroOne(), false, 1));
            if (points.size() > 0) {
                assertAgreesWithOracle(points);
            }
        });
    }

    /** One point lies next to the middle of two others, nearer than doubles can tell. */
    @Test
    void isNotMisledByRounding() {
        Seeds.repeat(300, "nudged", random -> {
            Case scattered = Case.noisy(random, 4, 3, Loss.zeroOne(), 1);
            List<Case.Row> rows = new ArrayList<>(scattered.rows());
            int place = 12 + random.nextInt(10);
            List<BigDecimal> between = IntStream.range(0, 3)
                    .mapToObj(j -> rows.get(0)
                            .x()
                            .get(j)
                            .add(rows.get(1).x().get(j))
                            .multiply(new BigDecimal("0.5"))
                            .add(BigDecimal.valueOf(random.nextInt(19) - 9, place)))
                    .toList();
            rows.add(new Case.Row(between, BigDecimal.ONE, BigDecimal.ONE));
            assertAgreesWithOracle(BareNeuron.points(scattered.withRows(rows)));
        });
    }

    /** The doubles solve this one exactly, but they stand for entries that may be a rounding away. */
    @Test
    void doublesDoNotTrustAFactorAsSmallAsTheirErrors() {
        double[][] barely = {{1, 1, -1}, {0, 1, -Math.nextDown(1.0)}};
        assertFalse(Infeasibility.inDoubles(barely, Meter.unlimited()));
    }

    @Test
    void doublesSufficeForAClearCase() {
        double[][] between = {{1, 1, -1}, {0, 1, -0.5}};
        double[][] beyond = {{1, 1, -1}, {0, 0.5, -1}};
        assertTrue(Infeasibility.inDoubles(between, Meter.unlimited()));
        assertFalse(Infeasibility.inDoubles(beyond, Meter.unlimited()));
    }
}
