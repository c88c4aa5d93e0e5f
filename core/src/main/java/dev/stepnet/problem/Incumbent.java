package dev.stepnet.problem;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Rounding;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The best solution so far and the best lower bound, as every method keeps them. The bound is only ever told, and never
 * derived from the solution. One thread uses an incumbent.
 */
public final class Incumbent<S> {
    private final Function<S, BigFraction> objective;
    private S best;
    private Cutoff cutoff;
    private BigFraction lower = BigFraction.ZERO;
    private long nodes;

    public Incumbent(S first, Function<S, BigFraction> objective, Tolerance tolerance) {
        this.objective = objective;
        best = first;
        cutoff = new Cutoff(objective.apply(first), tolerance);
    }

    public S best() {
        return best;
    }

    /** The objective of the best solution. */
    public BigFraction upper() {
        return cutoff.incumbent();
    }

    public BigFraction lower() {
        return lower;
    }

    public long nodes() {
        return nodes;
    }

    public Cutoff cutoff() {
        return cutoff;
    }

    public boolean isClosed() {
        return cutoff.tolerance().isMet(upper(), lower);
    }

    /** Takes a solution if it is better than the best, which the result tells. */
    public boolean offer(@Nullable S found) {
        if (found == null || objective.apply(found).compareTo(upper()) >= 0) {
            return false;
        }
        restate(found);
        return true;
    }

    /** Replaces the best solution, as by a tidier form of it. */
    public void restate(S solution) {
        cutoff = cutoff.at(objective.apply(solution));
        best = solution;
    }

    /** Takes in a bound on all solutions. */
    public void prove(BigFraction bound) {
        lower = Fractions.max(lower, bound);
    }

    /** Takes in a bound that is counted in some unit. */
    public void prove(double bound, BigFraction unit) {
        prove(BigFraction.from(Rounding.requireNumber(bound)).multiply(unit));
    }

    /** Counts more nodes as bounded. */
    public void count(long more) {
        nodes += more;
    }

    /** Raises the count of nodes to a total that is kept elsewhere. */
    public void countUpTo(long total) {
        nodes = Math.max(nodes, total);
    }
}
