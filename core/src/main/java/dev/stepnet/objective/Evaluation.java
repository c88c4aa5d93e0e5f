package dev.stepnet.objective;

import dev.stepnet.network.Affine;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.NestedRegions;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A network with its loss on the table, worked out from its weights alone. That is exact, except that the logistic
 * function and a caller's own loss are taken in doubles, of the exact outputs.
 *
 * @param losses the loss in each region
 * @param loss the objective: that of all regions together, plus any penalty or ridge
 */
public record Evaluation(NetworkWeights network, RowPartition regions, List<BigFraction> losses, BigFraction loss) {
    public static Evaluation of(Problem problem, NetworkWeights network, Meter meter) {
        IntegerTable table = problem.table;
        RowPartition regions = network.isLongStaircase()
                ? NestedRegions.of(network.layers().get(0), table, meter)
                : RowPartition.through(network.layers(), table.inputs(), DistinctPoints.singles(table.rows()), meter);
        return of(problem, network, regions, meter);
    }

    /** A first network that takes no search. Under zero-one loss it is the best constant. */
    public static Evaluation ofConstant(Problem problem) {
        Meter meter = Meter.unlimited();
        Evaluation first = of(
                problem,
                NetworkWeights.withoutNeurons(Affine.constant(problem.target.offset())),
                NestedRegions.of(new int[][] {Sorting.identity(problem.table.rows())}),
                meter);
        if (!problem.hasBase || !problem.loss.countsErrors()) {
            return first;
        }
        boolean second = first.loss.multiply(2).compareTo(problem.table.totalWeight()) > 0;
        return of(
                problem,
                NetworkWeights.withoutNeurons(Affine.constant(BigFraction.of(second ? 1 : -1))),
                first.regions,
                meter);
    }

    /** Evaluates a network whose hidden layers are known to make these regions. */
    public static Evaluation of(Problem problem, NetworkWeights network, RowPartition regions, Meter meter) {
        BigFraction unit = problem.table.weights().unit();
        List<BigFraction> losses = problem.loss.values(problem, network, regions, meter).stream()
                .map(value -> unit.equals(BigFraction.ONE) ? value : value.multiply(unit))
                .toList();
        BigFraction total = problem.loss.total(losses);
        return new Evaluation(network, regions, losses, total.add(problem.charge(network)));
    }
}
