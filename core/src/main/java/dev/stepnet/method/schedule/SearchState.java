package dev.stepnet.method.schedule;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.exact.Fractions;
import dev.stepnet.method.tree.DepthFirstWorker;
import dev.stepnet.method.tree.Task;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.objective.Evaluation;
import dev.stepnet.objective.NetworkWeights;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.Bounds;
import dev.stepnet.problem.Cutoff;
import dev.stepnet.problem.NetworkCodec;
import dev.stepnet.problem.Shape;
import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What one search has established. Each network of the class lies in a waiting task, lies in a task that is under way,
 * or is covered by the floor: the least bound of all that was discarded.
 */
final class SearchState {
    final Problem problem;
    final Shape shape;
    final TaskQueue queue = new TaskQueue();
    final WorkPolicy policy;

    /** Null if the class is too large to search. */
    final @Nullable Tree tree;

    private Evaluation incumbent;
    private Cutoff cutoff;
    private BigFraction known;
    private @Nullable BigFraction floor;
    private boolean overflowed;
    private long nodes;

    SearchState(Problem problem, Shape shape, @Nullable Tree tree, Bounds start, Cutoff cutoff) {
        this.problem = problem;
        this.shape = shape;
        this.tree = tree;
        this.cutoff = cutoff;
        incumbent = start.incumbent();
        known = start.lower();
        nodes = start.nodes();
        policy = new WorkPolicy(problem.table().rows());
    }

    /** Begins with nothing discarded. */
    void plant() {
        if (tree == null) {
            add(BigFraction.ZERO, 0, true);
            return;
        }
        for (int head = tree.heads.size() - 1; head >= 0; head--) {
            queue.add(Task.root(head), null);
        }
    }

    Evaluation incumbent() {
        return incumbent;
    }

    Cutoff cutoff() {
        return cutoff;
    }

    long nodes() {
        return nodes;
    }

    boolean overflowed() {
        return overflowed;
    }

    /** Whether something that had to be given up stands in the way of a proof. */
    boolean isHopeless() {
        return overflowed && floor != null && floor.compareTo(cutoff.value()) < 0;
    }

    /** The global bound, given the least bound of the tasks under way. */
    BigFraction lower(double underWay) {
        double waiting = Math.min(queue.lower(), underWay);
        BigFraction lower = floor == null ? incumbent.loss() : Fractions.min(floor, incumbent.loss());
        if (tree != null && Double.isFinite(waiting)) {
            lower = Fractions.min(lower, BigFraction.from(waiting).multiply(tree.relaxation.unit()));
        }
        return Fractions.max(lower, known);
    }

    /** Takes in what some work discarded. */
    void add(@Nullable BigFraction discarded, long visited, boolean gaveUp) {
        floor = DepthFirstWorker.least(floor, discarded);
        nodes += visited;
        overflowed |= gaveUp;
    }

    /** Scores a candidate from its weights, on the table itself; null if a region is too small. Safe on any thread. */
    @Nullable
    Evaluation evaluate(@Nullable NetworkWeights network, Meter meter) {
        Evaluation evaluation = network == null ? null : Evaluation.of(problem, network, meter);
        return evaluation != null && evaluation.regions().smallest() >= shape.minRows() ? evaluation : null;
    }

    /** Takes a network if it is the best so far. */
    boolean offer(@Nullable Evaluation found) {
        if (found == null || found.loss().compareTo(incumbent.loss()) >= 0) {
            return false;
        }
        incumbent = found;
        cutoff = cutoff.at(found.loss());
        return true;
    }

    /** Writes all but the tasks. */
    void save(Encoder out) {
        NetworkCodec.write(out, incumbent.network());
        out.fraction(known);
        out.optional(floor, out::fraction);
        out.flag(overflowed);
        out.whole(nodes);
        policy.save(out);
    }

    void restore(Decoder in) {
        incumbent = NetworkCodec.audit(NetworkCodec.read(in), problem, shape.widths(), shape.minRows());
        cutoff = cutoff.at(incumbent.loss());
        known = in.fraction();
        floor = in.optional(in::fraction);
        overflowed = in.flag();
        nodes = in.whole();
        policy.restore(in);
    }
}
