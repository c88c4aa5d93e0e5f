package dev.stepnet.method.local;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.Problem;

/**
 * The loss that the local search works on, in scaled doubles. It is the real one, except that a high power stands in
 * for the largest error, and squared or logistic loss for a caller's own.
 */
final class Surrogate {
    private static final int POWER = 8;

    final Loss.Kind kind;
    private final Problem problem;
    private final double parameter;

    Surrogate(Problem problem) {
        this.problem = problem;
        Loss.Kind asked = problem.loss().kind();
        kind = asked != Loss.Kind.CUSTOM ? asked : problem.labels().isEmpty() ? Loss.Kind.SQUARED : Loss.Kind.LOGISTIC;
        parameter = (kind == Loss.Kind.HUBER
                        ? problem.parameter().divide(problem.target().scaledUnit())
                        : problem.parameter())
                .doubleValue();
    }

    boolean classifies() {
        return kind == Loss.Kind.ZERO_ONE || kind == Loss.Kind.LOGISTIC;
    }

    /** Whether laws that are best for this loss are about the best for the real one. */
    boolean isFaithful() {
        return kind == problem.loss().kind() && kind != Loss.Kind.MAX;
    }

    double target(int row) {
        return classifies()
                ? (problem.table().isPositive(row) ? 1 : -1)
                : problem.target().scaled(row);
    }

    double value(double target, double output) {
        double r = target - output;
        return switch (kind) {
            case ZERO_ONE -> (output > 0) == (target > 0) ? 0 : 1;
            case LOGISTIC -> Math.max(0, -target * output) + StrictMath.log1p(StrictMath.exp(-Math.abs(output)));
            case ABSOLUTE, QUANTILE -> r > 0 ? parameter * r : (parameter - 1) * r;
            case HUBER -> Math.abs(r) <= parameter ? r * r / 2 : parameter * (Math.abs(r) - parameter / 2);
            case MAX -> cube(r * r) * r * r;
            default -> r * r;
        };
    }

    /** Writes the weight and the working target of a least-squares step that lowers the loss. */
    void linearise(double target, double output, double[] into) {
        double r = target - output;
        into[1] = target;
        switch (kind) {
            case LOGISTIC -> {
                double wrong = 1 / (1 + StrictMath.exp(target * output));
                into[0] = Math.max(1e-4, wrong * (1 - wrong));
                into[1] = output + target * wrong / into[0];
            }
            case ABSOLUTE, QUANTILE -> into[0] = (r > 0 ? parameter : 1 - parameter) / Math.max(1e-7, Math.abs(r));
            case HUBER -> into[0] = Math.abs(r) <= parameter ? 1 : parameter / Math.abs(r);
            case MAX -> {
                into[0] = cube(r * r);
                into[1] = output + r / (POWER - 1);
            }
            default -> into[0] = 1;
        }
    }

    private static double cube(double value) {
        return value * value * value;
    }
}
