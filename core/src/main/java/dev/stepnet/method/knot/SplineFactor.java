package dev.stepnet.method.knot;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;

/**
 * The Cholesky factor of some {@link SplineEquations}. As in {@link Cholesky}, the diagonal is first shrunk by more than
 * all rounding can add. What is left of the target's square after the elimination is then a lower bound.
 */
final class SplineFactor {
    /** Covers the roundings in moving the target by the prices. */
    private static final int MOVING_ROUNDINGS = 12;

    private final SplineEquations equations;
    private final int corners;
    private final int size;
    private final double margin;

    /** The reciprocals of the heights' pivots. */
    private final double[] inverses;

    private final double[] below;
    private final double[][] border;
    private final boolean isRegular;

    SplineFactor(SplineEquations equations) {
        this.equations = equations;
        corners = equations.corners;
        size = equations.size();
        margin = Cholesky.margin(size + 1, HatMoments.ROUNDINGS + corners + MOVING_ROUNDINGS);
        inverses = new double[corners];
        below = new double[corners];
        border = new double[equations.common][];
        isRegular = factor();
    }

    private double shrunk(double square) {
        return square * (1 - margin) - Rounding.TINY;
    }

    /** An unknown that no row feels has only zeros beside it, and any pivot leaves it out. */
    private boolean factor() {
        boolean isPositive = true;
        for (int i = 0; i < corners; i++) {
            below[i] = i == 0 ? 0 : equations.below[i] * inverses[i - 1];
            double pivot = equations.isFelt(i) ? shrunk(equations.diagonal[i]) - below[i] * below[i] : 1;
            isPositive &= pivot > 0;
            inverses[i] = 1 / Math.sqrt(pivot);
        }
        for (int k = 0; k < border.length; k++) {
            int own = corners + k;
            double[] row = forward(equations.border[k].clone(), own);
            double pivot = row[own] == 0 ? 1 : shrunk(row[own]) - dot(row, row, own);
            isPositive &= pivot > 0;
            row[own] = Math.sqrt(pivot);
            border[k] = row;
        }
        return isPositive;
    }

    private static double dot(double[] a, double[] b, int length) {
        double sum = 0;
        for (int i = 0; i < length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Divides the leading entries of a vector by the factor. */
    private double[] forward(double[] vector, int length) {
        double previous = 0;
        for (int i = 0; i < corners; i++) {
            previous = (vector[i] - below[i] * previous) * inverses[i];
            vector[i] = previous;
        }
        for (int i = corners; i < length; i++) {
            double[] row = border[i - corners];
            vector[i] = (vector[i] - dot(row, vector, i)) / row[i];
        }
        return vector;
    }

    /** Whether doubles can tell the unknowns apart. If not, every bound is 0 and the solution means nothing. */
    boolean isRegular() {
        return isRegular;
    }

    private double[] target() {
        return equations.border[equations.common].clone();
    }

    /** A lower bound on the loss with free corners. */
    double leastLoss() {
        return remainder(target(), 0);
    }

    /** A lower bound on the loss less twice the sum of each inner corner's price times its change of slope. */
    double leastLoss(double[] prices) {
        double[] moved = target();
        double doubt = 0;
        for (int i = 0; i < corners; i++) {
            double sizes = 0;
            for (int other = i - 1; other <= i + 1; other += 2) {
                if (other >= 0 && other < corners && (prices[other] != 0 || prices[i] != 0)) {
                    double length = equations.lengths[Math.min(i, other)];
                    moved[i] += (prices[other] - prices[i]) / length;
                    sizes += (Math.abs(prices[other]) + Math.abs(prices[i])) / length;
                }
            }
            // An error of e x sizes in this entry is outweighed by e x (diagonal x height^2 + sizes^2 / diagonal).
            doubt += sizes == 0 ? 0 : sizes * (sizes / equations.diagonal[i]);
        }
        return remainder(moved, MOVING_ROUNDINGS * Rounding.EPSILON * doubt);
    }

    private double remainder(double[] target, double doubt) {
        forward(target, size);
        double loss = shrunk(target[size]) - doubt - dot(target, target, size);
        return isRegular && loss > 0 ? Rounding.down(loss, 1) : 0;
    }

    /** About the best heights and common slopes with free corners. */
    double[] solve() {
        double[] unknowns = forward(target(), size);
        for (int i = size - 1; i >= corners; i--) {
            double[] row = border[i - corners];
            unknowns[i] /= row[i];
            for (int j = 0; j < i; j++) {
                unknowns[j] -= row[j] * unknowns[i];
            }
        }
        for (int i = corners - 1; i >= 0; i--) {
            unknowns[i] = (unknowns[i] - (i + 1 < corners ? below[i + 1] * unknowns[i + 1] : 0)) * inverses[i];
        }
        return unknowns;
    }
}
