package dev.stepnet.codec;

/** Saved bytes cannot be used. The message goes on from their name, as in "is damaged". */
public final class BadCheckpointException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadCheckpointException(String predicate) {
        super(predicate);
    }

    /** Reports damage, unless something holds. */
    public static void unless(boolean holds, String fault) {
        if (!holds) {
            throw new BadCheckpointException("is damaged: " + fault + ". Restore a copy, or delete it to start again");
        }
    }
}
