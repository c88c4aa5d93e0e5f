package dev.stepnet;

/** An exact computation that has no partial answer ran out of its budget, or was stopped. */
public final class UnfinishedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final StopReason reason;

    UnfinishedException(StopReason reason, String message) {
        super(message);
        this.reason = reason;
    }

    /** {@code TIME_LIMIT}, {@code INTERRUPTED} or {@code SIZE}. */
    public StopReason reason() {
        return reason;
    }
}
