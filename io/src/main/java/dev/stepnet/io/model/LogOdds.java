package dev.stepnet.io.model;

import java.math.BigDecimal;

/** Reads the output of a model that was trained with logistic loss. */
public final class LogOdds {
    private LogOdds() {}

    /** That of the second label. It is the same on every machine. */
    public static double probability(BigDecimal output) {
        return 1 / (1 + StrictMath.exp(-output.doubleValue()));
    }
}
