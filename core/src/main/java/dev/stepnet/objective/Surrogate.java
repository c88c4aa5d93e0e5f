package dev.stepnet.objective;

/** One row's loss in scaled doubles, for the local search. It only ever suggests networks. */
public interface Surrogate {
    double value(double target, double output);

    /** Writes the weight and the working target of a least-squares step that lowers the loss. */
    default void linearise(double target, double output, double[] into) {
        into[0] = 1;
        into[1] = target;
    }

    /** The same for a first step, which knows no output. */
    default void start(double target, double[] into) {
        into[0] = 1;
        into[1] = target;
    }

    /** Whether outputs are scaled as the targets are. */
    default boolean hasUnit() {
        return !classifies();
    }

    /** Whether targets are -1 and +1. */
    default boolean classifies() {
        return false;
    }

    /** Whether one least-squares step finds the best laws. */
    default boolean isQuadratic() {
        return false;
    }
}
