package dev.stepnet.io.model;

import java.math.BigDecimal;

/** Reads the output of a model that was trained with Poisson loss. */
public final class LogMean {
    /** Doubles hold the mean of an output up to this size, in every engine that an export runs in. */
    public static final int LARGEST_OUTPUT = 700;

    private LogMean() {}

    /** The same on every machine. Beyond {@link #LARGEST_OUTPUT} it is 0, or infinite: the row then has no prediction. */
    public static double mean(BigDecimal output) {
        double log = output.doubleValue();
        return log > LARGEST_OUTPUT ? Double.POSITIVE_INFINITY : log < -LARGEST_OUTPUT ? 0 : StrictMath.exp(log);
    }
}
