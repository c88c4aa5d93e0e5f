package dev.stepnet.postsolve;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** Does for the many breaks of a staircase what {@link Centring} does for one neuron, in one pass over the rows. */
final class BreakCentring {
    private BreakCentring() {}

    static Evaluation of(Problem problem, Evaluation best, Meter meter) {
        NetworkWeights network = best.network();
        int[][] rows = best.regions().rows();
        if (!NetworkWeights.isStaircase(network.layers().get(0))
                || rows.length <= network.terms().size()) {
            return best;
        }
        IntegerColumn input = problem.table().inputs().get(0);
        BigDecimal unit = Fractions.round(input.unit(), MathContext.UNLIMITED);
        BigDecimal offset = Fractions.round(input.offset(), MathContext.UNLIMITED);
        IntFunction<BigDecimal> values =
                row -> offset.add(unit.multiply(new BigDecimal(input.values().get(row))));
        Map<Integer, BigFraction> rising = Map.of(input.index(), BigFraction.ONE);
        List<Affine> neurons = new ArrayList<>();
        for (int i = 1; i < rows.length; i++) {
            meter.spend(50L * Meter.BIG + 4L * rows[i].length);
            BigDecimal threshold = Centring.shortestBetween(
                    values.apply(extreme(input, rows[i - 1], 1)),
                    values.apply(extreme(input, rows[i], -1)),
                    BigDecimal.ONE);
            neurons.add(Affine.of(rising, Fractions.of(threshold.negate())));
        }
        // Each threshold lies strictly between its two regions, so every row keeps its law.
        return new Evaluation(
                new NetworkWeights(List.of(neurons), network.base(), network.terms()),
                best.regions(),
                best.losses(),
                best.loss());
    }

    /** The row with the greatest value, or for a sign of -1 the least. */
    private static int extreme(IntegerColumn input, int[] rows, int sign) {
        int extreme = rows[0];
        for (int row : rows) {
            extreme = sign * input.values().compare(row, extreme) > 0 ? row : extreme;
        }
        return extreme;
    }
}
