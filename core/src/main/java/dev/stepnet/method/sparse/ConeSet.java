package dev.stepnet.method.sparse;

import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.method.tree.LayerInput;
import dev.stepnet.method.tree.SubsetTrees;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The neurons of a cone on a few columns. */
final class ConeSet extends NeuronSet {
    private final LayerInput input;
    private final Cone cone;
    private final long[] positive;

    private ConeSet(LayerInput input, Cone cone, long[] sure, long[] may, long[] positive) {
        super(sure, may, positive);
        this.input = input;
        this.cone = cone;
        this.positive = positive;
    }

    /** For each subset of the inputs, all neurons on it. */
    static List<ConeSet> onAllSubsets(Problem problem, SubsetTrees trees, long[] positive, Meter meter) {
        long[] all = Bits.of(problem.table().rows(), row -> true);
        long[] none = new long[all.length];
        List<List<Integer>> subsets = List.of(List.of());
        for (int i = 0; i < problem.modelClass().maxInputs(); i++) {
            int end = problem.table().inputs().size() - (problem.modelClass().maxInputs() - 1 - i);
            subsets = subsets.stream()
                    .flatMap(subset -> IntStream.range(subset.isEmpty() ? 0 : subset.get(subset.size() - 1) + 1, end)
                            .mapToObj(column -> Stream.concat(subset.stream(), Stream.of(column))
                                    .toList()))
                    .toList();
        }
        return subsets.stream()
                .map(subset -> trees.alone(subset, meter))
                .map(input -> new ConeSet(input, input.whole(), none, all, positive))
                .toList();
    }

    @Override
    Halves split(Meter meter) {
        Cone.Halves halves = cone.halves(meter);
        return new Halves(part(halves.silent()), part(halves.firing()));
    }

    private ConeSet part(Cone part) {
        long[] firing = sure.clone();
        long[] possible = may.clone();
        DistinctPoints points = input.points();
        for (int cut : part.newlySettled()) {
            for (int at = points.start()[Cone.point(cut)]; at < points.start()[Cone.point(cut) + 1]; at++) {
                int row = points.rows()[at];
                (Cone.fires(cut) ? firing : possible)[row >>> 6] ^= 1L << row;
            }
        }
        return new ConeSet(input, part, firing, possible, positive);
    }

    @Override
    Affine neuron(Meter meter) {
        return input.neuron(cone, meter);
    }

    @Override
    long bytes() {
        return 150 + 24L * sure.length + cone.bytes();
    }
}
