package dev.stepnet.problem;

/** Why a search returned. What it proved is a separate matter, which only its bounds can tell. */
public enum Termination {
    /** Nothing below the cutoff is left. */
    EXHAUSTED,
    DEADLINE,
    /** The heap ran out. As after a deadline, there is more to do. */
    OUT_OF_MEMORY,
    /** Some of the networks could not be searched. */
    TOO_LARGE;

    /** Whether a later run could go on from here. */
    public boolean isPause() {
        return this == DEADLINE || this == OUT_OF_MEMORY;
    }
}
