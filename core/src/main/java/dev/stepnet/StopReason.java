package dev.stepnet;

/** Why a run ended without a proof. Later releases may add reasons. */
public enum StopReason {
    TIME_LIMIT,
    /** The relative gap that was asked for is reached. */
    GAP,
    /** The caller's stop condition held, or its thread was interrupted. */
    INTERRUPTED,
    /** The exact search would not fit in memory: there are too many inputs, or too many first-layer neurons. */
    SIZE,
    /** The search is complete, but some output layer's loss could not be bounded within the tolerance. */
    PRECISION,
    /** The heap ran out during the search, even without its caches. A checkpoint can be continued with a larger one. */
    MEMORY
}
