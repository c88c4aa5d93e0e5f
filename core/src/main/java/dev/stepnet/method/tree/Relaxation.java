package dev.stepnet.method.tree;

import dev.stepnet.problem.Cutoff;
import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;

/** How one kind of loss judges the nodes of one search. */
public interface Relaxation {
    /** What a bound of 1 is in the data's units. */
    BigFraction unit();

    /** The bound with no point decided. */
    NodeBound initial(Head head);

    /** Whether the cell of a point can matter. */
    default boolean matters(int point) {
        return true;
    }

    /** A bound from the decided rows that loses nothing to rounding. */
    BigFraction exactLower(NodeDomain domain, Meter meter);

    /**
     * The best output for a leaf whose head is not open, as a network without layers.
     *
     * @param until the reading of the meter at which a search for it may be left unfinished
     */
    SubtreeResult solve(NodeDomain leaf, Cutoff cutoff, long until, Workspace workspace);
}
