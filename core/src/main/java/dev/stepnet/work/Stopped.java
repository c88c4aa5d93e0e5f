package dev.stepnet.work;

/** Unwinds a computation that was told to stop. Whatever it was working on counts as not done. */
public final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Stopped() {
        super(null, null, false, false);
    }
}
