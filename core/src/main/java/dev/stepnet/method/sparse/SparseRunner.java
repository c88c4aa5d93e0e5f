package dev.stepnet.method.sparse;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Subproblem;
import dev.stepnet.method.tree.SubtreeResult;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.TaskRunner;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.method.tree.Workspace;
import dev.stepnet.network.Affine;
import dev.stepnet.objective.ConvexOutput;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.OutputFit;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Stopped;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a sparse search's tasks on one thread. A {@link Branching} may drop whatever it has shown to reach the cutoff, and
 * must give all else to {@link #leaf} or {@link #searchCones}.
 */
final class SparseRunner implements TaskRunner {
    /** A tree of cones is as a rule small, and is best finished at once: what it leaves waits behind all lower bounds. */
    private static final int CONE_PATIENCE = 8;

    /** A range needs nothing kept. */
    private record Range(Task task) implements Subproblem {
        @Override
        public long bytes() {
            return 0;
        }
    }

    final Workspace workspace;
    private final SparseSpace space;
    private final List<Subproblem> waiting = new ArrayList<>();
    private Cutoff cutoff;
    private double cutoffInUnits;
    private @Nullable BigFraction floor;
    private SubtreeResult.@Nullable Found best;
    private @Nullable Cursor cursor;
    private long work;
    private long replayWork;

    SparseRunner(SparseSpace space, Cutoff cutoff, Workspace workspace) {
        this.space = space;
        this.workspace = workspace;
        this.cutoff = cutoff;
        cutoffInUnits = inUnits(cutoff);
    }

    /** Errors are whole in their unit, so a bound that reaches the cutoff reaches the next whole number. */
    private double inUnits(Cutoff next) {
        double value = Fractions.roundUp(next.value().divide(space.unit()));
        return space.problem.isGated() ? Math.ceil(value) : value;
    }

    /** The bound that drops a set of networks, in the search's unit. It falls as better ones are found. */
    double cutoff() {
        return cutoffInUnits;
    }

    Cursor cursor() {
        return Objects.requireNonNull(cursor);
    }

    Meter meter() {
        return workspace.meter;
    }

    @Override
    public void run(Task task, @Nullable Subproblem kept, long budget) {
        run(task, kept, budget, false);
    }

    @Override
    public void runRebuilt(Task task, long budget) {
        run(task, null, budget, true);
    }

    private void run(Task task, @Nullable Subproblem kept, long budget, boolean rebuilt) {
        meter().poll();
        work = budget;
        if (task.lower() >= cutoffInUnits) {
            discard(BigFraction.from(task.lower()).multiply(space.unit()));
        } else if (task.steps()[0] == Cursor.RANGE) {
            walk(task);
        } else {
            ConeTask cones = ConeTask.of(task, space.columnCount());
            Tree tree = kept instanceof ConeTask.Kept known
                    ? known.tree()
                    : space.trees.of(cones.columns(), meter().uncounted());
            BadCheckpointException.unless(tree.hasRoomFor(cones.inner()), "a task is out of range");
            TaskRunner inner = tree.runner(cutoff, workspace);
            if (rebuilt) {
                inner.runRebuilt(cones.inner(), work);
            } else {
                inner.run(cones.inner(), kept instanceof ConeTask.Kept known ? known.node() : null, work);
            }
            collect(inner, cones.columns(), tree);
        }
    }

    private void walk(Task task) {
        Cursor own = new Cursor(task, work, meter());
        cursor = own;
        try {
            space.branching.walk(this);
        } catch (Stopped e) {
            own.rest().forEach(rest -> waiting.add(new Range(rest)));
        }
        discard(BigFraction.from(Math.min(cutoffInUnits, Double.MAX_VALUE)).multiply(space.unit()));
    }

    /** Searches all networks with one head whose neurons read these columns. */
    void searchCones(int head, int[] columns) {
        Tree tree = space.trees.of(columns, meter());
        TaskRunner inner = tree.runner(cutoff, workspace);
        inner.run(Task.root(head), null, CONE_PATIENCE * Math.min(work, Long.MAX_VALUE / (4 * CONE_PATIENCE)));
        collect(inner, columns.clone(), tree);
    }

    private void collect(TaskRunner inner, int[] columns, Tree tree) {
        floor = DepthFirstWorker.least(floor, inner.floor());
        replayWork += inner.replayWork();
        inner.waiting().forEach(node -> waiting.add(new ConeTask.Kept(columns, tree, node)));
        SubtreeResult.Found found = inner.best();
        if (found != null) {
            offer(found.network(), found.loss());
        }
    }

    /**
     * Scores one hidden layer exactly, unless a region is too small.
     *
     * @param gate the output under zero-one loss; otherwise null, and the best output is found
     */
    void leaf(List<Affine> neurons, @Nullable Affine gate) {
        Problem problem = space.problem;
        List<List<Affine>> layers = neurons.isEmpty() ? List.of() : List.of(neurons);
        RowPartition regions = RowPartition.through(
                layers,
                problem.table().inputs(),
                DistinctPoints.singles(problem.table().rows()),
                meter());
        if (regions.smallest(problem.table().counts()) < problem.modelClass().minRows()) {
            return;
        }
        if (gate == null) {
            OutputFit fit = new ConvexOutput(problem).fit(regions, meter());
            discard(fit.lower());
            offer(fit.network().above(layers), fit.upper());
        } else {
            NetworkWeights network = NetworkWeights.ofGate(gate, neurons.size()).above(layers);
            BigFraction loss = Evaluation.of(problem, network, regions, meter()).loss();
            discard(loss);
            offer(network, loss);
        }
    }

    private void offer(NetworkWeights network, BigFraction loss) {
        if (loss.compareTo(cutoff.incumbent()) < 0) {
            best = new SubtreeResult.Found(network, loss);
            cutoff = cutoff.at(loss);
            cutoffInUnits = inUnits(cutoff);
        }
    }

    private void discard(BigFraction lower) {
        floor = DepthFirstWorker.least(floor, lower);
    }

    @Override
    public long replayWork() {
        return replayWork;
    }

    @Override
    public @Nullable BigFraction floor() {
        return floor;
    }

    @Override
    public SubtreeResult.@Nullable Found best() {
        return best;
    }

    @Override
    public List<Subproblem> waiting() {
        return waiting;
    }
}
