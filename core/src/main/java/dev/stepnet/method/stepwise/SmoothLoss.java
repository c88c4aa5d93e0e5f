package dev.stepnet.method.stepwise;

import dev.stepnet.loss.Loss;
import dev.stepnet.objective.LogisticLoss;
import dev.stepnet.objective.PoissonLoss;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** A loss as Newton's method needs it. Slopes and curvatures are halved, so that those of squared loss have no factor. */
enum SmoothLoss {
    SQUARED(4) {
        @Override
        double at(double[] targets, double[] weights, double[] outputs, double[] residuals, double[] curvatures) {
            double sum = 0;
            for (int i = 0; i < outputs.length; i++) {
                residuals[i] = weights[i] * (targets[i] - outputs[i]);
                curvatures[i] = weights[i];
                sum += residuals[i] * (targets[i] - outputs[i]);
            }
            return sum;
        }
    },

    /**
     * Targets are -1 and +1. {@code Math.exp} differs between machines and {@code StrictMath.log1p} is slow, so the loss
     * is a Taylor series from the nearest entry of a table, which is good to about 1e-13.
     */
    LOGISTIC(12) {
        @Override
        double at(double[] targets, double[] weights, double[] outputs, double[] residuals, double[] curvatures) {
            double sum = 0;
            for (int i = 0; i < outputs.length; i++) {
                double margin = targets[i] * outputs[i];
                double size = Math.min(Math.abs(margin), REACH);
                int entry = (int) (size * PER_UNIT + 0.5);
                double step = size - entry * (1.0 / PER_UNIT);
                double chance = CHANCES[entry];
                double second = chance * (1 - chance);
                double third = second * (2 * chance - 1);
                double fourth = second * (1 - 6 * second);
                double loss = LOSSES[entry]
                        + step
                                * (step * (second * 0.5 + step * (third * (1.0 / 6) + step * fourth * (1.0 / 24)))
                                        - chance);
                double unlikely = chance - step * (second + step * (third * 0.5 + step * fourth * (1.0 / 6)));
                // The chance of the wrong label, without a branch that would be mispredicted.
                double negative = (double) (Double.doubleToRawLongBits(margin) >>> 63);
                double wrong = unlikely + negative * (1 - 2 * unlikely);
                sum += weights[i] * (loss - negative * margin);
                residuals[i] = 0.5 * weights[i] * targets[i] * wrong;
                curvatures[i] = 0.5 * weights[i] * unlikely * (1 - unlikely);
            }
            return sum;
        }
    },

    POISSON(50) {
        @Override
        double at(double[] targets, double[] weights, double[] outputs, double[] residuals, double[] curvatures) {
            double sum = 0;
            for (int i = 0; i < outputs.length; i++) {
                double output = Math.max(-LOG_REACH, Math.min(LOG_REACH, outputs[i]));
                double mean = StrictMath.exp(output);
                sum += weights[i]
                        * (PoissonLoss.atMean(targets[i], mean) + (mean - targets[i]) * (outputs[i] - output));
                residuals[i] = 0.5 * weights[i] * (targets[i] - mean);
                curvatures[i] = 0.5 * weights[i] * mean;
            }
            return sum;
        }
    };

    /** Beyond this output Poisson loss goes on along its tangent, so that no mean overflows. */
    private static final int LOG_REACH = 300;

    private static final int REACH = 40;
    private static final int PER_UNIT = 64;
    private static final double[] LOSSES = table(odds -> StrictMath.log1p(odds));
    private static final double[] CHANCES = table(odds -> odds / (1 + odds));

    /** The work of one row. */
    final long work;

    SmoothLoss(long work) {
        this.work = work;
    }

    private static double[] table(DoubleUnaryOperator ofOdds) {
        return IntStream.rangeClosed(0, REACH * PER_UNIT)
                .mapToDouble(entry -> ofOdds.applyAsDouble(LogisticLoss.odds((double) entry / PER_UNIT)))
                .toArray();
    }

    static Optional<SmoothLoss> of(Loss loss) {
        return switch (loss.kind()) {
            case SQUARED -> Optional.of(SQUARED);
            case LOGISTIC -> Optional.of(LOGISTIC);
            case POISSON -> Optional.of(POISSON);
            default -> Optional.empty();
        };
    }

    /** The weighted loss. It also writes half of each row's downhill slope, and half of its curvature. */
    abstract double at(double[] targets, double[] weights, double[] outputs, double[] residuals, double[] curvatures);
}
