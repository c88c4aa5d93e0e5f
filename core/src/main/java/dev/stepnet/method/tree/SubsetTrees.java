package dev.stepnet.method.tree;

import dev.stepnet.geometry.TooLarge;
import dev.stepnet.geometry.cone.Points;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The trees of a class whose first-layer neurons each read a subset of the inputs: one tree for each choice of subsets. */
public final class SubsetTrees {
    /** The most coordinates that are kept for reuse. */
    private static final long MAX_KEPT = 2_000_000;

    public final Shape shape;
    public final List<Head> heads;
    private final SearchCaches caches;
    private final DistinctPoints points;
    private final Relaxation relaxation;
    private final int size;
    private final Map<List<Integer>, LayerInput> kept = new ConcurrentHashMap<>();

    /**
     * Prepares the trees.
     *
     * @param points the rows, gathered by all the inputs
     * @throws TooLarge if no tree could be searched
     */
    public SubsetTrees(Problem problem, DistinctPoints points, Roots roots, Meter meter) {
        this.points = points;
        caches = new SearchCaches(problem);
        shape = problem.shape().on(points.count());
        size = problem.modelClass().maxInputs();
        if (!shape.isSearchable() || size >= Points.MAX_DIMENSION) {
            throw new TooLarge();
        }
        heads = roots.isEmpty() ? caches.heads(shape, meter) : roots.heads();
        relaxation = caches.relaxation(heads, points, meter);
    }

    public BigFraction unit() {
        return relaxation.unit();
    }

    /** The tree for the places among the inputs of each neuron's columns, one neuron after another. */
    public Tree of(int[] columns, Meter meter) {
        List<List<Integer>> subsets = IntStream.range(0, shape.width(0))
                .mapToObj(j ->
                        Arrays.stream(columns, j * size, (j + 1) * size).boxed().toList())
                .toList();
        if (subsets.size() == 1) {
            // Rows that agree on these columns are one point, and no other tree can use the geometry.
            LayerInput own = alone(subsets.get(0), meter);
            return new Tree(own, shape, heads, caches.relaxation(heads, own.points(), meter), caches, heads.size() > 1);
        }
        // Twins are known by their having the very same cone, whatever the cache forgets meanwhile.
        Map<List<Integer>, LayerInput> distinct = new HashMap<>();
        meter.spend(2_000 + 20L * points.count() * subsets.size());
        return new Tree(
                subsets.stream()
                        .map(subset -> distinct.computeIfAbsent(subset, key -> shared(key, meter)))
                        .toList(),
                shape,
                heads,
                relaxation,
                caches,
                true);
    }

    /** Some inputs, with the rows gathered by those alone. */
    public LayerInput alone(List<Integer> subset, Meter meter) {
        List<IntegerColumn> features = features(subset);
        DistinctPoints own = DistinctPoints.by(features, caches.problem.table().rows(), meter);
        return LayerInput.affine(own.atPoints(features), own, meter);
    }

    private LayerInput shared(List<Integer> subset, Meter meter) {
        if ((long) kept.size() * points.count() * (size + 1) > MAX_KEPT) {
            kept.clear();
        }
        return kept.computeIfAbsent(
                subset, key -> LayerInput.affine(points.atPoints(features(key)), points, meter.uncounted()));
    }

    private List<IntegerColumn> features(List<Integer> subset) {
        return subset.stream().map(caches.problem.table().inputs()::get).toList();
    }

    /** Gives back memory. */
    public void shed() {
        kept.clear();
        caches.shed();
    }
}
