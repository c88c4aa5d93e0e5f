package dev.stepnet.method.box;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.work.Meter;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** All neurons on some labelled points, divided into boxes of weights. */
public final class BoxSpace implements SearchSpace {
    /** Beyond this, a value could overflow. */
    static final int MAX_AXES = 15;

    /** Each thread keeps two bits for each pair of a positive and a negative point, and so up to about 50 MB. */
    private static final long MAX_PAIRS = 160_000_000;

    final LabelledPoints points;
    final Axes axes;
    final Flat whole;
    private final ThreadLocal<ConflictFlow> flows;

    public BoxSpace(LabelledPoints points, Roots roots, Meter meter) {
        BadCheckpointException.unless(canHold(points), "its boxes do not suit the data");
        this.points = points;
        axes = new Axes(points, roots.cuts(), meter);
        whole = Flat.whole(this);
        flows = ThreadLocal.withInitial(() -> new ConflictFlow(new OpenPoints(this)));
    }

    /** With rounded weights, no bound could reach the cutoff on the border of an optimal cell. */
    public static boolean canHold(LabelledPoints points) {
        long positives = 0;
        for (int point = 0; point < points.size(); point++) {
            positives += points.isPositive(point) ? 1 : 0;
        }
        return points.hasExactWeights()
                && points.columns().size() <= MAX_AXES
                && positives * (points.size() - positives) <= MAX_PAIRS;
    }

    @Override
    public BigFraction unit() {
        return points.unit();
    }

    @Override
    public Roots roots() {
        return points.roots(axes.layout());
    }

    @Override
    public List<Task> rootTasks() {
        return Box.faces(whole, new int[axes.count]).stream()
                .map(face -> BoxNode.of(face, points.unavoidable()).task())
                .toList();
    }

    @Override
    public boolean hasRoomFor(Task task) {
        try {
            BoxNode.of(task, this, Meter.unlimited());
            return true;
        } catch (BadCheckpointException e) {
            return false;
        }
    }

    @Override
    public TaskRunner runner(Cutoff cutoff, Workspace workspace) {
        return new BoxRunner(this, flows.get(), cutoff, workspace);
    }

    @Override
    public boolean showsProgress() {
        return true;
    }

    @Override
    public void shed() {}
}
