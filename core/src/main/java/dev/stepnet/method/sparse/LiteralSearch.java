package dev.stepnet.method.sparse;

/** Searches the networks on one choice of literals that no matching has rejected. It serves one thread. */
interface LiteralSearch {
    /**
     * Searches them all.
     *
     * @param literals equal ones are neighbours
     * @param matching a largest one, of the conflicts that the literals share
     */
    void search(SparseRunner runner, int[] literals, Matching matching);

    /** Begins a task, whose work must not depend on what this thread did before. */
    default void forget() {}
}
