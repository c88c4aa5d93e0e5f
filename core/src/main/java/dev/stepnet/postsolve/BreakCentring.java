package dev.stepnet.postsolve;

import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.NestedRegions;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** Does for the many breaks of a staircase what {@link Centring} does for one neuron, in one pass over the rows. */
final class BreakCentring {
    private BreakCentring() {}

    /** The table's rows must be in the order of its one input. */
    static Evaluation of(Problem problem, Evaluation best, Meter meter) {
        NetworkWeights network = best.network();
        int[][] rows = best.regions().rows();
        if (!NetworkWeights.isStaircase(network.layers().get(0))
                || rows.length <= network.terms().size()) {
            return best;
        }
        IntegerColumn input = problem.table().inputs().get(0);
        List<Affine> neurons = new ArrayList<>();
        for (int i = 1; i < rows.length; i++) {
            meter.spend(100L * Meter.BIG);
            BigFraction threshold =
                    Centring.shortestBetween(input.value(rows[i - 1][rows[i - 1].length - 1]), input.value(rows[i][0]));
            neurons.add(Affine.of(Map.of(input.index(), BigFraction.ONE), threshold.negate()));
        }
        RowPartition regions = NestedRegions.of(neurons, problem.table(), meter);
        if (!Arrays.deepEquals(rows, regions.rows())) {
            throw new IllegalStateException("centring the breaks changed the regions");
        }
        return new Evaluation(
                new NetworkWeights(List.of(neurons), network.base(), network.terms()),
                regions,
                best.losses(),
                best.loss());
    }
}
