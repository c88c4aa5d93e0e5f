package dev.stepnet.method.sparse;

/**
 * One way to divide the networks of a sparse class: a tree of numbered choices, which it walks depth first through the
 * runner's {@link Cursor}. What a path of choices means may depend on the problem and the layout, but never on the cutoff.
 */
interface Branching {
    /** Any number of threads may walk at once. */
    void walk(SparseRunner runner);

    /** What it decided for itself about the tree, and must be given again when a saved search goes on. */
    default int[] layout() {
        return new int[0];
    }

    /** Gives back memory. */
    default void shed() {}
}
