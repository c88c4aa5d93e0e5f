package dev.stepnet.train;

import dev.stepnet.exact.Integers;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.postsolve.Rewiring;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The optimum of layers so wide that each distinct point can have a law of its own, which no network can beat: one step
 * between each two points, along a direction that keeps their lexicographic order.
 */
final class Staircase {
    private Staircase() {}

    static boolean applies(Problem problem, Shape shape, DistinctPoints points) {
        int steps = points.count() - (shape.hasBase() ? 1 : 0);
        return steps > 0
                && shape.minRows() == 1
                && shape.widths().stream().allMatch(width -> width >= steps)
                && (shape.isGated() || problem.loss().kind() != Loss.Kind.ZERO_ONE);
    }

    static Bounds solve(Problem problem, Shape shape, DistinctPoints points, Meter meter) {
        IntegerTable table = problem.table();
        List<List<Affine>> layers =
                new ArrayList<>(List.of(steps(points.atPoints(table.inputs()), points.count(), shape.hasBase())));
        Affine half = Affine.constant(BigFraction.of(-1, 2));
        while (layers.size() < shape.depth()) {
            layers.add(IntStream.range(0, layers.get(0).size())
                    .mapToObj(j -> Rewiring.neuron(j, false).plus(half))
                    .toList());
        }
        RowPartition cells = RowPartition.through(layers, table.inputs(), DistinctPoints.singles(table.rows()), meter);
        if (!shape.isGated()) {
            OutputFit fit = new ConvexOutput(problem).fit(cells, meter);
            return new Bounds(Evaluation.of(problem, fit.network().above(layers), cells, meter), fit.lower(), 0);
        }
        List<BigFraction[]> laws = Arrays.stream(cells.rows())
                .map(rows -> new BigFraction[] {majority(table, rows)})
                .toList();
        NetworkWeights network =
                ConvexOutput.withLaws(problem, cells, laws, meter).above(layers);
        Evaluation best = Evaluation.of(problem, network, cells, meter);
        return new Bounds(best, best.loss(), 0);
    }

    /** A neuron for each point, which fires on it and on all later ones. A base stands in for the first. */
    private static List<Affine> steps(List<IntegerColumn> inputs, int count, boolean hasBase) {
        BigInteger[] direction = new BigInteger[inputs.size() + 1];
        direction[0] = BigInteger.ZERO;
        for (int j = inputs.size(), shift = 1;
                j > 0;
                shift += inputs.get(--j).values().bits() + 2) {
            direction[j] = BigInteger.ONE.shiftLeft(shift);
        }
        return IntStream.range(hasBase ? 1 : 0, count)
                .mapToObj(point -> {
                    BigFraction[] neuron =
                            Arrays.stream(direction).map(BigFraction::of).toArray(BigFraction[]::new);
                    neuron[0] = BigFraction.ONE.subtract(Integers.dot(direction, IntegerColumn.row(inputs, point)));
                    return IntegerColumn.affine(inputs, neuron);
                })
                .toList();
    }

    private static BigFraction majority(IntegerTable table, int[] rows) {
        BigInteger surplus = Arrays.stream(rows)
                .mapToObj(row -> table.isPositive(row)
                        ? table.weights().values().get(row)
                        : table.weights().values().get(row).negate())
                .reduce(BigInteger.ZERO, BigInteger::add);
        return BigFraction.of(surplus.signum() > 0 ? 1 : -1);
    }
}
