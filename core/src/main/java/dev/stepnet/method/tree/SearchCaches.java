package dev.stepnet.method.tree;

import dev.stepnet.geometry.TooLarge;
import dev.stepnet.geometry.cone.ConeCache;
import dev.stepnet.objective.LevelLoss;
import dev.stepnet.objective.NewtonBound;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Shape;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the searches of one fit share, nested ones included. Its caches change no result and no count of work. */
public final class SearchCaches {

    public final Problem problem;
    final ConeCache cones = new ConeCache();
    final Ties.Cache ties;
    private final Map<Shape, List<Head>> heads = new ConcurrentHashMap<>();
    private @Nullable NeuronSearch regressors;
    private @Nullable LevelLoss levelLoss;
    private @Nullable NewtonBound newton;

    public SearchCaches(Problem problem) {
        this.problem = problem;
        ties = new Ties.Cache(problem);
    }

    /** The search of the problem's class on the table's own distinct points. */
    public Tree tree(DistinctPoints points, Roots roots, Meter meter) {
        return tree(points.atPoints(problem.table().inputs()), points, problem.shape(), roots, meter);
    }

    /** The search for a shape on some points, given by features with one row for each. */
    Tree tree(List<IntegerColumn> features, DistinctPoints points, Shape asked, Roots roots, Meter meter) {
        Shape shape = asked.on(points.count());
        if (!shape.isSearchable()) {
            throw new TooLarge();
        }
        LayerInput space = LayerInput.affine(features, points, roots.cuts(), meter);
        List<Head> all = !roots.isEmpty()
                ? roots.heads()
                : sharesOneTree(shape) ? List.of(Head.plain(shape.width(0), true, true)) : heads(shape, meter);
        return new Tree(space, shape, all, relaxation(all, points, meter), this, shape.width(0) > 1 || all.size() > 1);
    }

    /**
     * Whether to leave the upper layers open though their heads could be listed. Unless a layer of one neuron narrows
     * them, they come near to a free law for each cell, and then one tree under that bound does the work of all heads.
     * That bound knows nothing of a ridge, of common slopes or of the regions' sizes.
     */
    private boolean sharesOneTree(Shape shape) {
        return shape.depth() > 1
                && Collections.min(shape.widths()) > 1
                && shape.minRows() == 1
                && !problem.loss().countsErrors()
                && !problem.tiesLaws();
    }

    Relaxation relaxation(List<Head> all, DistinctPoints points, Meter meter) {
        return all.get(0).upper.gate() != null
                ? new GateRelaxation(problem, points, meter)
                : problem.loss().countsErrors()
                        ? new NestedSignRelaxation(this, points)
                        : new ConvexRelaxation(this, points, meter);
    }

    /** Gives back memory. */
    public void shed() {
        cones.shed();
    }

    List<Head> heads(Shape shape, Meter meter) {
        return heads.computeIfAbsent(shape, key -> HeadEnumerator.of(key, meter.uncounted()));
    }

    /** The loss as a function of the cells' levels, if the laws are constants and it has such a form. */
    synchronized @Nullable LevelLoss levelLoss() {
        if (levelLoss == null && problem.lawSize() == 1) {
            levelLoss = problem.loss().onLevels(problem);
        }
        return levelLoss;
    }

    synchronized @Nullable NewtonBound newton() {
        if (newton == null) {
            newton = NewtonBound.of(problem);
        }
        return newton;
    }

    /** The search for the sign of one law. */
    synchronized NeuronSearch regressors(Meter meter) {
        if (regressors == null) {
            IntegerTable table = problem.table();
            Meter free = meter.uncounted();
            DistinctPoints points = DistinctPoints.by(table.regressors(), table.rows(), free);
            regressors = NeuronSearch.on(points.atPoints(table.regressors()), points, true, free);
        }
        return regressors;
    }
}
