package dev.stepnet.method.schedule;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.SearchSpace;
import dev.stepnet.method.tree.Task;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.NetworkCodec;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.Incumbent;
import dev.stepnet.problem.NetworkWeights;
import dev.stepnet.work.Meter;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What one search has established. Each network of the class lies in a waiting task, lies in a task that is under way,
 * or is covered by the floor: the least bound of all that was discarded.
 */
final class SearchState {
    final Problem problem;

    final TaskQueue queue = new TaskQueue();
    final WorkPolicy policy;

    /** Null if the class is too large to search. */
    final @Nullable SearchSpace tree;

    /** Its bound is the one from before the search, or from the {@link Ladder}. */
    private final Incumbent<Evaluation> incumbent;

    private @Nullable BigFraction floor;
    private boolean overflowed;

    SearchState(Problem problem, @Nullable SearchSpace tree, Incumbent<Evaluation> incumbent) {
        this.problem = problem;
        this.tree = tree;
        this.incumbent = incumbent;
        policy = new WorkPolicy(problem.table().rows(), tree == null || tree.showsProgress());
    }

    /** Begins with nothing discarded. */
    void plant() {
        if (tree == null) {
            add(BigFraction.ZERO, 0, true);
            return;
        }
        tree.rootTasks().forEach(queue::add);
    }

    Evaluation incumbent() {
        return incumbent.best();
    }

    Cutoff cutoff() {
        return incumbent.cutoff();
    }

    long nodes() {
        return incumbent.nodes();
    }

    boolean overflowed() {
        return overflowed;
    }

    /** Whether something that had to be given up stands in the way of a proof. */
    boolean isHopeless() {
        return overflowed && floor != null && floor.compareTo(cutoff().value()) < 0;
    }

    /** The global bound, given the least bound of the tasks under way. */
    BigFraction lower(double underWay) {
        double waiting = Rounding.requireNumber(Math.min(queue.lower(), underWay));
        BigFraction lower = floor == null ? incumbent.upper() : Fractions.min(floor, incumbent.upper());
        if (tree != null && waiting != Double.POSITIVE_INFINITY) {
            lower = Fractions.min(lower, BigFraction.from(waiting).multiply(tree.unit()));
        }
        return Fractions.max(lower, incumbent.lower());
    }

    /** Takes in a bound on all networks. */
    void prove(BigFraction bound) {
        incumbent.prove(bound);
    }

    /** Takes in what some work discarded. */
    void add(@Nullable BigFraction discarded, long visited, boolean gaveUp) {
        floor = DepthFirstWorker.least(floor, discarded);
        incumbent.count(visited);
        overflowed |= gaveUp;
    }

    /** Scores a candidate from its weights, on the table itself; null if it is not of the class. Safe on any thread. */
    @Nullable
    Evaluation evaluate(@Nullable NetworkWeights network, Meter meter) {
        Evaluation evaluation = network == null ? null : Evaluation.of(problem, network, meter);
        return evaluation != null && problem.contains(evaluation) ? evaluation : null;
    }

    /** Takes a network if it is the best so far. */
    boolean offer(@Nullable Evaluation found) {
        return incumbent.offer(found);
    }

    SavedSearch save(List<Task> tasks, Map<String, byte[]> hints) {
        return new SavedSearch(
                tree == null ? Roots.NONE : tree.roots(),
                incumbent.best().network(),
                incumbent.lower(),
                floor,
                overflowed,
                incumbent.nodes(),
                tasks,
                hints);
    }

    /** Takes over what a saved search had established, and returns its tasks, which the caller must see to. */
    List<Task> restore(SavedSearch saved) {
        incumbent.restate(NetworkCodec.audit(saved.incumbent(), problem));
        incumbent.prove(saved.known());
        incumbent.countUpTo(saved.nodes());
        if (tree == null || saved.roots().isEmpty()) {
            // One of the two runs has no tree, so nothing was searched that this one can use.
            plant();
            return List.of();
        }
        floor = saved.floor();
        overflowed = saved.overflowed();
        return saved.tasksFor(tree);
    }
}
