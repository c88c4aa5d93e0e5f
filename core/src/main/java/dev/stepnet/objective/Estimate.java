package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;

/**
 * The least loss of some rows, in the problem's unit.
 *
 * @param lower a proven bound on it
 * @param upper a guess that it is no more than this, which only decides whether a finer solve is worth trying
 */
public record Estimate(double lower, double upper) {
    public static final Estimate UNKNOWN = new Estimate(0, Double.POSITIVE_INFINITY);

    public Estimate {
        Rounding.requireNumber(lower);
    }

    /** What an iteration in doubles gave. If it broke down, all that is known is that no loss is below 0. */
    static Estimate ofSolver(double lower, double upper) {
        return new Estimate(lower > 0 && Double.isFinite(lower) ? lower : 0, upper);
    }

    public static Estimate exactly(double value) {
        return new Estimate(value, value);
    }
}
