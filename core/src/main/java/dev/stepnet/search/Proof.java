package dev.stepnet.search;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.exact.Fractions;
import dev.stepnet.output.Draft;
import dev.stepnet.output.Evaluation;
import dev.stepnet.output.Objective;
import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What one search has established. Each network of the class lies in a waiting task, lies in a task that is under way,
 * or is covered by the floor: the least bound of all that was discarded.
 */
final class Proof {
    final Objective objective;
    final Shape shape;
    final Frontier frontier = new Frontier();
    final Effort effort;

    /** Null if the class is too large to search. */
    final @Nullable Tree tree;

    private Evaluation incumbent;
    private Cutoff cutoff;
    private BigFraction known;
    private @Nullable BigFraction floor;
    private boolean overflowed;
    private long nodes;

    Proof(Objective objective, Shape shape, @Nullable Tree tree, Standing start, Cutoff cutoff) {
        this.objective = objective;
        this.shape = shape;
        this.tree = tree;
        this.cutoff = cutoff;
        incumbent = start.incumbent();
        known = start.lower();
        nodes = start.nodes();
        effort = new Effort(objective.table().rows());
    }

    /** Begins with nothing discarded. */
    void plant() {
        if (tree == null) {
            add(BigFraction.ZERO, 0, true);
            return;
        }
        for (int head = tree.heads.size() - 1; head >= 0; head--) {
            frontier.add(Task.root(head), null);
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
        double waiting = Math.min(frontier.lower(), underWay);
        BigFraction lower = floor == null ? incumbent.loss() : Fractions.min(floor, incumbent.loss());
        if (tree != null && Double.isFinite(waiting)) {
            lower = Fractions.min(lower, BigFraction.from(waiting).multiply(tree.scoring.unit()));
        }
        return Fractions.max(lower, known);
    }

    /** Takes in what some work discarded. */
    void add(@Nullable BigFraction discarded, long visited, boolean gaveUp) {
        floor = Explorer.least(floor, discarded);
        nodes += visited;
        overflowed |= gaveUp;
    }

    /** Scores a candidate from its weights, on the table itself; null if a region is too small. Safe on any thread. */
    @Nullable
    Evaluation evaluate(@Nullable Draft draft, Meter meter) {
        Evaluation evaluation = draft == null ? null : Evaluation.of(objective, draft, meter);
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
        Drafts.write(out, incumbent.draft());
        out.fraction(known);
        out.optional(floor, out::fraction);
        out.flag(overflowed);
        out.whole(nodes);
        effort.save(out);
    }

    void restore(Decoder in) {
        incumbent = Drafts.audit(Drafts.read(in), objective, shape.widths(), shape.minRows());
        cutoff = cutoff.at(incumbent.loss());
        known = in.fraction();
        floor = in.optional(in::fraction);
        overflowed = in.flag();
        nodes = in.whole();
        effort.restore(in);
    }
}
