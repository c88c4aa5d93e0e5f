package dev.stepnet.objective;

/**
 * A loss as {@link NewtonBound} and {@link NewtonSolver} need it. At an output o it gives a row a line, value - pull x (output - o), which is
 * nowhere above the row's loss. The line can be turned: for any s within {@link #room}, the pull may fall by
 * curvature x s if the value falls by curvature x (s^2 + {@link #drift} x abs(s)).
 */
interface TangentLoss {
    /** One row at one output, before its weight. */
    final class Tangent {
        double value;
        double pull;
        double curvature;

        /** The row's true loss. */
        double loss;

        /** The smooth function whose slope is minus the pull. */
        double smoothed;
    }

    /** The number that {@link #touch} takes for a row. */
    double target(Problem problem, int row);

    /** An output that suits a row, for a solver that has no better start. */
    default double guess(double target) {
        return 0;
    }

    /** How much a cell's loss is smoothed, given its mean and the cell's rows for each coefficient. */
    default double width(double meanLoss, double rowsEach) {
        return 1;
    }

    /** With {@code cautious}, the curvature is that of a parabola above the loss, and proves nothing. */
    void touch(double target, double output, double width, boolean cautious, Tangent into);

    double room(double width);

    default double drift(double width) {
        return 0;
    }
}
