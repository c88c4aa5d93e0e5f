package dev.stepnet.search;

import dev.stepnet.geometry.ConeCache;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.loss.Loss;
import dev.stepnet.output.Objective;
import dev.stepnet.table.Feature;
import dev.stepnet.table.Groups;
import dev.stepnet.table.Table;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the searches of one fit share, nested ones included. Its caches change no result and no count of work. */
final class Context {
    private static final Shape ONE_NEURON = new Shape(List.of(1), true, true, 1);

    final Objective objective;
    final ConeCache cones = new ConeCache();
    private final Map<Shape, List<Head>> heads = new ConcurrentHashMap<>();
    private @Nullable Space regressors;

    Context(Objective objective) {
        this.objective = objective;
    }

    /** The search for a shape on the table's own distinct points. */
    Tree tree(Groups points, Shape asked, Meter meter) {
        return tree(points.atPoints(objective.table().inputs()), points, asked, meter);
    }

    /** The search for a shape on some points, given by features with one row for each. */
    Tree tree(List<Feature> features, Groups points, Shape asked, Meter meter) {
        Shape shape = asked.on(points.count());
        if (!shape.isSearchable()) {
            throw new TooLarge();
        }
        Space space = Space.affine(features, points, meter);
        List<Head> all = heads(shape, meter);
        Scoring scoring = all.get(0).upper.gate() != null
                ? new GateScoring(objective, points, meter)
                : objective.loss().kind() == Loss.Kind.ZERO_ONE
                        ? new SignScoring(this, points)
                        : new ConvexScoring(objective, points, meter);
        return new Tree(space, shape, all, scoring, this, shape.width(0) > 1 || all.size() > 1);
    }

    /** The search for one neuron of a space that fires on the second label, among some of its rows. */
    Tree classifier(Space space, Groups rows, boolean reusesCones, Meter meter) {
        Head fires = heads(ONE_NEURON, meter).get(0);
        return new Tree(space, ONE_NEURON, List.of(fires), new GateScoring(objective, rows, meter), this, reusesCones);
    }

    private List<Head> heads(Shape shape, Meter meter) {
        return heads.computeIfAbsent(shape, key -> Heads.of(key, meter.uncounted()));
    }

    synchronized Space regressors(Meter meter) {
        if (regressors == null) {
            Table table = objective.table();
            Meter free = meter.uncounted();
            Groups points = Groups.by(table.regressors(), table.rows(), free);
            regressors = Space.affine(points.atPoints(table.regressors()), points, free);
        }
        return regressors;
    }
}
