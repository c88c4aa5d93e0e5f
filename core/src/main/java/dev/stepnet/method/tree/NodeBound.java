package dev.stepnet.method.tree;

import dev.stepnet.objective.Estimate;

/**
 * What is known of the loss in one node, with whatever lets a child's bound be found quickly. It is immutable.
 * Every bound rests on losses being non-negative: the decided rows alone cost no more than all rows do.
 */
interface NodeBound {
    /** The least loss in the node from below, and a guess at what {@link Relaxation#exactLower} would give. */
    Estimate estimate();

    /**
     * The bound of a child.
     *
     * @param decided entries for the points that the child has decided, the first {@code count} of which are valid
     * @param cutoff the bound need not be raised beyond this
     */
    NodeBound refine(NodeDomain child, long[] decided, int count, double cutoff, Workspace workspace);

    /**
     * What later work depends on, but a replay of the cuts with a cutoff of 0 would not find again. Checkpoints hold it
     * as a hint, whose tag must change with its meaning.
     */
    double[] memo();

    /** Makes a replayed bound behave as the one did that gave this memo. */
    NodeBound recall(double[] memo);

    default long bytes() {
        return 64;
    }
}
