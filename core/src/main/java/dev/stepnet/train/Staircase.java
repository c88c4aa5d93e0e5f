package dev.stepnet.train;

import dev.stepnet.exact.Integers;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Affine;
import dev.stepnet.output.ConvexOutput;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.output.OutputFit;
import dev.stepnet.search.Shape;
import dev.stepnet.search.Standing;
import dev.stepnet.table.Cells;
import dev.stepnet.table.Feature;
import dev.stepnet.table.Groups;
import dev.stepnet.table.Table;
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

    static boolean applies(Objective objective, Shape shape, Groups points) {
        int steps = points.count() - (shape.hasBase() ? 1 : 0);
        return steps > 0
                && shape.minRows() == 1
                && shape.widths().stream().allMatch(width -> width >= steps)
                && (shape.isGated() || objective.loss().kind() != Loss.Kind.ZERO_ONE);
    }

    static Standing solve(Objective objective, Shape shape, Groups points, Meter meter) {
        Table table = objective.table();
        List<List<Affine>> layers =
                new ArrayList<>(List.of(steps(points.atPoints(table.inputs()), points.count(), shape.hasBase())));
        Affine half = Affine.constant(BigFraction.of(-1, 2));
        while (layers.size() < shape.depth()) {
            layers.add(IntStream.range(0, layers.get(0).size())
                    .mapToObj(j -> Rewiring.neuron(j, false).plus(half))
                    .toList());
        }
        Cells cells = Cells.through(layers, table.inputs(), Groups.singles(table.rows()), meter);
        if (!shape.isGated()) {
            OutputFit fit = new ConvexOutput(objective).fit(cells, meter);
            return new Standing(Evaluation.of(objective, fit.draft().above(layers), cells, meter), fit.lower(), 0);
        }
        List<BigFraction[]> laws = Arrays.stream(cells.rows())
                .map(rows -> new BigFraction[] {majority(table, rows)})
                .toList();
        Draft draft = ConvexOutput.withLaws(objective, cells, laws, meter).above(layers);
        Evaluation best = Evaluation.of(objective, draft, cells, meter);
        return new Standing(best, best.loss(), 0);
    }

    /** A neuron for each point, which fires on it and on all later ones. A base stands in for the first. */
    private static List<Affine> steps(List<Feature> inputs, int count, boolean hasBase) {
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
                    neuron[0] = BigFraction.ONE.subtract(Integers.dot(direction, Feature.row(inputs, point)));
                    return Feature.affine(inputs, neuron);
                })
                .toList();
    }

    private static BigFraction majority(Table table, int[] rows) {
        BigInteger surplus = Arrays.stream(rows)
                .mapToObj(row -> table.isPositive(row)
                        ? table.weights().values().get(row)
                        : table.weights().values().get(row).negate())
                .reduce(BigInteger.ZERO, BigInteger::add);
        return BigFraction.of(surplus.signum() > 0 ? 1 : -1);
    }
}
