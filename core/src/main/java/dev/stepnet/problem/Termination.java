package dev.stepnet.problem;

/** Why a search returned. What it proved is a separate matter, which only its bounds can tell. */
public enum Termination {
    /** Nothing below the cutoff is left. */
    EXHAUSTED,
    DEADLINE,
    /** Some of the networks could not be searched. */
    TOO_LARGE
}
