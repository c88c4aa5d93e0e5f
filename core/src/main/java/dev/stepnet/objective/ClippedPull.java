package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;

/**
 * Huber or quantile loss, whose pull is the residual clipped to the range from -down to up. A quantile's kink is rounded
 * off to choose the pulls, but the lines stay below the true loss, as every pull in that range gives one.
 */
record ClippedPull(double up, double down, boolean isCurved) implements TangentLoss {
    /**
     * The room, as a share of the way from the middle of the pulls' range to an end. A row that is nearer to an end than
     * this has less curvature, and so turns less.
     */
    private static final double ROOM = 0.25;

    @Override
    public double target(Problem problem, int row) {
        return problem.target.scaled(row);
    }

    /** Under Laplace's noise this rounds off so many of a cell's rows that the lines miss about one row's loss. */
    @Override
    public double width(double meanLoss, double rowsEach) {
        return isCurved ? 1 : Math.min(0.5, Math.sqrt(2 / rowsEach)) * meanLoss / (up * down) + Rounding.EPSILON;
    }

    @Override
    public void touch(double target, double output, double width, boolean cautious, Tangent into) {
        double residual = target - output;
        double half = (up + down) / 2;
        double middle = (up - down) / 2;
        double inverse = 1 / width;
        double free = residual * inverse;
        double pull = Math.max(-down, Math.min(up, middle + free));
        into.pull = pull;
        into.smoothed = pull * residual - width * (pull - middle) * (pull - middle) / 2;
        into.value = isCurved ? into.smoothed : pull * residual;
        into.loss = isCurved ? into.smoothed : middle * residual + half * Math.abs(residual);
        double slack = (0.999 * half - Math.abs(free)) * (1 / (ROOM * half));
        into.curvature =
                cautious ? Math.min(inverse, half / Math.abs(residual)) : inverse * (1 - positive(1 - positive(slack)));
    }

    /** The larger of a number and 0, without a branch. */
    private static double positive(double value) {
        return (value + Math.abs(value)) / 2;
    }

    @Override
    public double room(double width) {
        return ROOM * width * (up + down) / 2;
    }

    /** Turning a line about the kink moves its value by the residual. Huber's lines roll along the curve instead. */
    @Override
    public double drift(double width) {
        return isCurved ? 0 : width * (up + down) / 2;
    }
}
