package dev.stepnet.hadamard;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;

/** Lower bounds on the variation of a Hadamard matrix of order m laid on a product of two sets, rounded down. */
public final class VariationBounds {
    private static final MathContext DOWN = new MathContext(7, RoundingMode.FLOOR);

    /**
     * Covers the rounding below. Up to a right angle, a sine's relative error is at most its argument's plus an ulp, and
     * a sum of m positive terms loses at most m ulps; so this serves to orders beyond 10^5.
     */
    private static final double MARGIN = 1e-10;

    private VariationBounds() {}

    /**
     * sqrt(m) / c, with c the mean of 1 / sin((2j - 1) pi / 2m) over j = 1..m, for even m.
     *
     * <p>On a product set a perceptron is a sign matrix whose rows and columns are, up to sign and repetition, those of
     * the triangular one. That has these singular values and flat singular vectors, so the perceptron's trace norm is at
     * most m c. A Hadamard matrix has spectral norm sqrt(m), so their correlation is at most m c sqrt(m), and the
     * variation is at least m^2 over that.
     */
    public static BigDecimal spectral(int order) {
        double half = 0; // The terms j and m + 1 - j are equal.
        for (int j = 1; j <= order / 2; j++) {
            half += 1 / StrictMath.sin((2 * j - 1) * Math.PI / (2 * order));
        }
        double bound = Math.sqrt(order) * order / (2 * half);
        // A function that takes the value 1 has variation at least 1.
        return new BigDecimal(bound * (1 - MARGIN)).max(BigDecimal.ONE).round(DOWN);
    }

    /** Theorem 5's sqrt(m) / log2(m). It is false at order 2, where the matrix is one perceptron. */
    public static Optional<BigDecimal> published(int order) {
        if (order < 4) {
            return Optional.empty();
        }
        double log = Integer.bitCount(order) == 1
                ? Integer.numberOfTrailingZeros(order)
                : StrictMath.log(order) / StrictMath.log(2) * (1 + MARGIN);
        BigDecimal root = BigDecimal.valueOf(order).sqrt(new MathContext(20, RoundingMode.FLOOR));
        return Optional.of(root.divide(new BigDecimal(log), DOWN));
    }
}
