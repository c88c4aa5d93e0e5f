package dev.stepnet.objective;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A quadratic that is nowhere above the true loss: {@code lower - deficit + |L^T (x - coefficients)|^2}.
 *
 * @param deficit how far the margin takes the bottom below 0, as it does for rows that fit exactly. The true loss
 *     stays at 0 or above, but whatever adds to the quadratic must make this up first
 * @param factor L, packed
 * @param margin the share of the diagonal that was given up for rounding
 */
public record QuadraticLowerBound(
        double lower, double upper, double deficit, double[] coefficients, double[] factor, double margin) {
    /** From the moments of so many rows, or null if doubles cannot show that the design has full rank. */
    public static @Nullable QuadraticLowerBound of(double[] moments, int offset, int columns, int rows) {
        int last = Cholesky.size(columns);
        double[] factor = Arrays.copyOfRange(moments, offset, offset + last + columns + 1);
        double margin = Cholesky.margin(columns + 1, rows);
        if (Cholesky.factor(factor, columns + 1, margin) < columns) {
            return null;
        }
        double[] coefficients = Arrays.copyOfRange(factor, last, last + columns);
        double deficit = Rounding.TINY - moments[offset + last + columns] * (1 - margin);
        for (double entry : coefficients) {
            deficit += entry * entry; // The last pivot, negated, in the same steps as the factor took.
        }
        Cholesky.backward(factor, columns, coefficients);
        double size = moments[offset + last + columns];
        for (int j = 0; j < columns; j++) {
            size += coefficients[j] * coefficients[j] * moments[offset + Cholesky.at(j, j)];
        }
        double lower = Rounding.down(factor[last + columns] * factor[last + columns], 1);
        return new QuadraticLowerBound(
                lower,
                lower + 2 * margin * size + 4 * Rounding.TINY,
                Math.max(0, deficit),
                coefficients,
                factor,
                margin);
    }
}
