package dev.stepnet.inference;

/** A way to estimate the coefficients' covariance. Only {@link Kind#HAC} has lags. */
public record Estimator(Kind kind, int lags) {
    public enum Kind {
        CLASSICAL,
        ROBUST,
        HAC
    }
}
