package dev.stepnet.table;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class NestedRegionsTest {
    /** The rows are sorted by the first column only. Some thresholds lie on rows, and some regions are empty. */
    @Test
    void aStaircaseHasTheRegionsAndLawsOfAnyLayer() {
        Seeds.repeat(20, "staircase", random -> {
            Case problem = Case.noisy(random, 200, 2, Loss.squared(), 1);
            Meter meter = Meter.unlimited();
            IntegerTable table =
                    Problem.of(problem.dataset(), problem.modelClass(), meter).table();
            Map<Integer, BigFraction> rising = Map.of(random.nextInt(2), BigFraction.ONE);
            List<Affine> layer = random.ints(60, -600, 600)
                    .sorted()
                    .distinct()
                    .mapToObj(threshold -> Affine.of(rising, BigFraction.of(-threshold, 10)))
                    .toList();
            RowPartition expected =
                    RowPartition.through(List.of(layer), table.inputs(), DistinctPoints.singles(table.rows()), meter);
            RowPartition found = NestedRegions.of(layer, table, meter);
            assertEquals(expected.patterns(), found.patterns());
            assertArrayEquals(expected.rows(), found.rows());

            NetworkWeights network = new NetworkWeights(List.of(layer), layer.get(3), layer);
            assertTrue(network.isLongStaircase());
            List<BitSet> patterns = new ArrayList<>(found.patterns());
            patterns.add(BitSet.valueOf(new long[] {0b1011}));
            assertEquals(
                    patterns.stream().map(network::law).toList(),
                    patterns.stream().map(network.laws()).toList());

            List<Affine> swapped = new ArrayList<>(layer);
            Collections.swap(swapped, 7, 8);
            assertFalse(NetworkWeights.isStaircase(swapped));
            assertFalse(NetworkWeights.isStaircase(
                    layer.stream().map(Affine::negate).toList()));
        });
    }
}
