package dev.stepnet.objective;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;

/**
 * The {@link TangentLoss.Tangent tangents} of a design's rows at some coefficients, and the bound that they give. The
 * rows of a {@link Ridge} follow the table's. Each is a square, whose tangent can turn without limit.
 */
final class DesignTangents {
    /** The most roundings in a row's weighted value, or in its weighted pull times an entry of the design. */
    private static final int ROUNDINGS = 16;

    final DesignMatrix design;
    final double[] x;

    /** For each row, these two include its weight. */
    final double[] pulls;

    final double[] curvatures;
    final double loss;

    private final TangentLoss function;

    /** One for each row of the table. */
    private final double[] targets;

    private final CompensatedSum value = new CompensatedSum();

    /** The sums of abs(pull) x e and of curvature x e^2, where e bounds the rounding of a row's output. */
    private final double pullError;

    private final double curvatureError;

    DesignTangents(TangentLoss function, DesignMatrix design, double[] targets, double[] x, Meter meter) {
        meter.spend((60L + design.columns()) * targets.length);
        this.function = function;
        this.design = design;
        this.targets = targets;
        this.x = x;
        pulls = new double[design.rows()];
        curvatures = new double[design.rows()];
        TangentLoss.Tangent tangent = new TangentLoss.Tangent();
        CompensatedSum losses = new CompensatedSum();
        double pullErrors = 0;
        double curvatureErrors = 0;
        for (int i = 0; i < pulls.length; i++) {
            double weight = Rounding.flush(design.w()[i]);
            if (weight > 0) {
                touch(i, tangent);
                pulls[i] = weight * tangent.pull;
                curvatures[i] = weight * tangent.curvature;
                losses.add(weight * tangent.loss);
                value.add(weight * tangent.value);
                double error =
                        (x.length + 4) * Rounding.EPSILON * (design.magnitude(i, x) + (i < targets.length ? 1 : 0));
                pullErrors += Math.abs(pulls[i]) * error;
                curvatureErrors += curvatures[i] * error * error;
            }
        }
        loss = Double.isNaN(losses.value()) ? Double.POSITIVE_INFINITY : losses.value();
        pullError = pullErrors;
        curvatureError = curvatureErrors;
    }

    /** Writes one row's tangent, before its weight. */
    void touch(int row, TangentLoss.Tangent into) {
        double output = design.output(row, x);
        if (row < targets.length) {
            function.touch(targets[row], output, 1, false, into);
        } else {
            into.pull = -2 * output;
            into.curvature = 2;
            into.loss = output * output;
            into.value = into.loss;
        }
    }

    /** How many of the design's rows are the table's. */
    int tableRows() {
        return targets.length;
    }

    /** The same rows at other coefficients. */
    DesignTangents at(double[] others, Meter meter) {
        return on(design, others, meter);
    }

    /** The same rows on another statement of their design. */
    DesignTangents on(DesignMatrix restated, double[] coefficients, Meter meter) {
        return new DesignTangents(function, restated, targets, coefficients, meter);
    }

    /** About how much of the loss is rounding. */
    double noise() {
        return pullError + curvatureError;
    }

    /** A decrement of Newton's method that rounding alone can explain. */
    double leastDecrement() {
        return curvatureError;
    }

    /**
     * The least loss from below, by the argument of {@link NewtonBound}; 0 if nothing can be proved. Newton's step turns
     * a row by at most its norm x the row's length under H^-1, and that length is at most 1 / root(curvature).
     */
    double bound(Meter meter) {
        double[] lengths = design.inverseLengths(curvatures, meter);
        if (lengths == null) {
            return 0;
        }
        double norm = design.infeasibility(pulls, ROUNDINGS, lengths, meter);
        meter.spend((4L + lengths.length) * targets.length);
        double longest = function.room(1) / (1.02 * norm);
        for (int i = 0; i < targets.length; i++) {
            if (curvatures[i] > 0
                    && !(1 / Math.sqrt(curvatures[i]) <= longest || design.magnitude(i, lengths) <= longest)) {
                return 0;
            }
        }
        double bound = value.atLeast(ROUNDINGS) - 1.01 * (norm * (norm + Math.sqrt(curvatureError)) + pullError);
        return bound > 0 && Double.isFinite(bound) ? bound : 0;
    }
}
