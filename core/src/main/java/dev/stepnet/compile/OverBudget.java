package dev.stepnet.compile;

/** A computation would pass a limit on its size. The message says which. */
public final class OverBudget extends RuntimeException {
    private static final long serialVersionUID = 1;

    OverBudget(String message) {
        super(message, null, false, false);
    }
}
