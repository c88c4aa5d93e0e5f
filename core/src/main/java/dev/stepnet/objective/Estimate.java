package dev.stepnet.objective;

/**
 * The least loss of some rows, in the objective's unit.
 *
 * @param lower a proven bound on it
 * @param upper a guess that it is no more than this, which only decides whether a finer solve is worth trying
 */
public record Estimate(double lower, double upper) {
    public static final Estimate UNKNOWN = new Estimate(0, Double.POSITIVE_INFINITY);

    public static Estimate exactly(double value) {
        return new Estimate(value, value);
    }
}
