package dev.stepnet.method.segment;

import dev.stepnet.objective.Estimate;
import dev.stepnet.work.Meter;

/**
 * The least loss of each piece under a law of its own, in the problem's unit. Any thread may ask.
 *
 * <p>All pruning rests on one fact: a piece costs at least as much as any disjoint parts of it together, since losses
 * are non-negative and its law is open to each part.
 */
interface Costs {
    /**
     * Bounds the cost of a piece that is not empty.
     *
     * @param slack how far below the cost the bound may be before it is worth more work; it is a bound regardless
     */
    Estimate estimate(int from, int to, double slack, Meter meter);

    /** About the work of that estimate. */
    long price(int from, int to);
}
