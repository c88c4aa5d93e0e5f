package dev.stepnet.method.tree;

import dev.stepnet.geometry.TooLarge;
import dev.stepnet.geometry.cone.ConeCache;
import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the searches of one fit share, nested ones included. Its caches change no result and no count of work. */
public final class SearchCaches {
    private static final Shape ONE_NEURON = new Shape(List.of(1), true, true, 1);

    public final Problem problem;
    final ConeCache cones = new ConeCache();
    private final Map<Shape, List<Head>> heads = new ConcurrentHashMap<>();
    private @Nullable LayerInput regressors;

    public SearchCaches(Problem problem) {
        this.problem = problem;
    }

    /** The search for a shape on the table's own distinct points. */
    public Tree tree(DistinctPoints points, Shape asked, Meter meter) {
        return tree(points.atPoints(problem.table().inputs()), points, asked, meter);
    }

    /** The search for a shape on some points, given by features with one row for each. */
    Tree tree(List<IntegerColumn> features, DistinctPoints points, Shape asked, Meter meter) {
        Shape shape = asked.on(points.count());
        if (!shape.isSearchable()) {
            throw new TooLarge();
        }
        LayerInput space = LayerInput.affine(features, points, meter);
        List<Head> all = heads(shape, meter);
        Relaxation relaxation = all.get(0).upper.gate() != null
                ? new GateRelaxation(problem, points, meter)
                : problem.loss().kind() == Loss.Kind.ZERO_ONE
                        ? new NestedSignRelaxation(this, points)
                        : new ConvexRelaxation(problem, points, meter);
        return new Tree(space, shape, all, relaxation, this, shape.width(0) > 1 || all.size() > 1);
    }

    /** The search for one neuron of a space that fires on the second label, among some of its rows. */
    Tree classifier(LayerInput space, DistinctPoints rows, boolean reusesCones, Meter meter) {
        Head fires = heads(ONE_NEURON, meter).get(0);
        return new Tree(space, ONE_NEURON, List.of(fires), new GateRelaxation(problem, rows, meter), this, reusesCones);
    }

    private List<Head> heads(Shape shape, Meter meter) {
        return heads.computeIfAbsent(shape, key -> HeadEnumerator.of(key, meter.uncounted()));
    }

    synchronized LayerInput regressors(Meter meter) {
        if (regressors == null) {
            IntegerTable table = problem.table();
            Meter free = meter.uncounted();
            DistinctPoints points = DistinctPoints.by(table.regressors(), table.rows(), free);
            regressors = LayerInput.affine(points.atPoints(table.regressors()), points, free);
        }
        return regressors;
    }
}
