package dev.stepnet.inference;

import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/** Tests one coefficient against 0. */
public final class Significance {
    private Significance() {}

    /** The two-sided p-value of an estimate over its error: by Student's t, or without degrees by the normal law. */
    public static double pValue(double ratio, @Nullable Integer degreesOfFreedom) {
        ContinuousDistribution law =
                degreesOfFreedom == null ? NormalDistribution.of(0, 1) : TDistribution.of(degreesOfFreedom);
        return 2 * law.survivalProbability(Math.abs(ratio));
    }
}
