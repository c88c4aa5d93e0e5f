package dev.stepnet;

import dev.stepnet.data.BadInputException;
import dev.stepnet.inference.Estimator;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What {@link StandardErrors} assume of the noise. */
public final class Covariance {
    private static final Pattern HAC = Pattern.compile("hac:([0-9]{1,9})");

    private final Estimator estimator;

    private Covariance(Estimator.Kind kind, int lags) {
        estimator = new Estimator(kind, lags);
    }

    /** Independent rows with one variance over their weight, or with the variance of the binomial or Poisson law. */
    public static Covariance classical() {
        return new Covariance(Estimator.Kind.CLASSICAL, 0);
    }

    /** Independent rows with any variances: White's estimate, times rows / (rows - free coefficients), known as HC1. */
    public static Covariance robust() {
        return new Covariance(Estimator.Kind.ROBUST, 0);
    }

    /**
     * Any variances, and correlation between rows up to so far apart along the one input: Newey and West's estimate, with
     * Bartlett weights and no factor for small samples. Rows that tie keep the data set's order.
     */
    public static Covariance hac(int lags) {
        Checks.require(lags >= 0, "the number of lags cannot be negative");
        return new Covariance(Estimator.Kind.HAC, lags);
    }

    /**
     * Reads {@code classical}, {@code robust} or {@code hac:LAGS}, as {@link #toString} writes them.
     *
     * @throws BadInputException for any other text
     */
    public static Covariance parse(String text) {
        Matcher lags = HAC.matcher(text);
        if (lags.matches()) {
            return hac(Integer.parseInt(lags.group(1)));
        }
        return switch (text) {
            case "classical" -> classical();
            case "robust" -> robust();
            default ->
                throw new BadInputException("the kind of errors must be classical, robust or hac:LAGS, as in hac:4");
        };
    }

    /** The lags of {@link #hac}, and otherwise empty. */
    public OptionalInt lags() {
        return estimator.kind() == Estimator.Kind.HAC ? OptionalInt.of(estimator.lags()) : OptionalInt.empty();
    }

    Estimator estimator() {
        return estimator;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Covariance that && estimator.equals(that.estimator);
    }

    @Override
    public int hashCode() {
        return estimator.hashCode();
    }

    @Override
    public String toString() {
        return estimator.kind().name().toLowerCase(Locale.ROOT) + (lags().isPresent() ? ":" + estimator.lags() : "");
    }
}
