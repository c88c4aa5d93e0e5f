package dev.stepnet.loss;

/**
 * A caller's own loss for one row. It must be non-negative, convex in the output, and safe to call from several
 * threads. Lower bounds are built from its tangents, so they are as true as the doubles it returns.
 *
 * <p>For labelled data the target is -1 for the first label and +1 for the second.
 */
public interface ConvexLoss {
    double value(double target, double output);

    /** Any subgradient of {@link #value} with respect to the output. */
    double subgradient(double target, double output);
}
