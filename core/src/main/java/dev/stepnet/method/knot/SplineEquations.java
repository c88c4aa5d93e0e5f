package dev.stepnet.method.knot;

import static dev.stepnet.method.knot.ValueMoments.FIRST_COMMON;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.work.Meter;

/**
 * The normal equations, in doubles, of a broken line with given corners. The unknowns are its heights at the corners and
 * then the common slopes, so the matrix is tridiagonal with a border.
 */
final class SplineEquations {
    final int corners;
    final int common;

    /** From each corner to the next. */
    final double[] lengths;

    final double[] diagonal;

    /** The entry between each corner and the one before it. */
    final double[] below;

    /** The rows of the common columns, and last that of the target, each up to the diagonal. */
    final double[][] border;

    private SplineEquations(int corners, int common, Meter meter) {
        this.corners = corners;
        this.common = common;
        meter.spend(100 + 10L * corners * (common + 2) * (common + 2));
        lengths = new double[corners];
        diagonal = new double[corners + 1];
        below = new double[corners + 1];
        border = new double[common + 1][size() + 1];
    }

    SplineEquations(Corners at, HatMoments hats, int order, Meter meter) {
        this(at.count, order - FIRST_COMMON - 1, meter);
        for (int i = 0; i < corners; i++) {
            int from = at.values[i];
            HatMoments.Piece piece = hats.of(from, i + 1 < corners ? at.values[i + 1] : from + 1);
            lengths[i] = piece.length();
            add(i, (at.opens[i] ? hats.of(from, from + 1) : piece).moments());
        }
    }

    /** The last piece has rows at its corner alone, so its right hat adds only zeros. */
    private void add(int corner, double[] moments) {
        diagonal[corner] += moments[0];
        below[corner + 1] = moments[1];
        diagonal[corner + 1] += moments[2];
        for (int k = 0; k <= common; k++) {
            int start = Cholesky.at(FIRST_COMMON + k, 0);
            border[k][corner] += moments[start];
            border[k][corner + 1] += moments[start + 1];
            for (int j = 0; j <= k; j++) {
                border[k][corners + j] += moments[start + FIRST_COMMON + j];
            }
        }
    }

    /** The number of unknowns. */
    int size() {
        return corners + common;
    }

    /** Whether some row depends on the height at a corner. */
    boolean isFelt(int corner) {
        return diagonal[corner] != 0;
    }

    /** Whether rows hold all three heights that make an inner corner's change of slope. Only then may it have a price. */
    boolean holdsBend(int corner) {
        return isFelt(corner - 1) && isFelt(corner) && isFelt(corner + 1);
    }

    /** A line's change of slope at an inner corner. */
    double bend(double[] line, int corner) {
        return (line[corner + 1] - line[corner]) / lengths[corner]
                - (line[corner] - line[corner - 1]) / lengths[corner - 1];
    }

    /** Half the derivative of the loss by each height. */
    double[] gradient(double[] line) {
        double[] gradient = new double[corners];
        for (int i = 0; i < corners; i++) {
            double sum = diagonal[i] * line[i] - border[common][i];
            sum += (i > 0 ? below[i] * line[i - 1] : 0) + (i + 1 < corners ? below[i + 1] * line[i + 1] : 0);
            for (int k = 0; k < common; k++) {
                sum += border[k][i] * line[corners + k];
            }
            gradient[i] = sum;
        }
        return gradient;
    }

    /** About the best line that bends at some corners only, among which are the first and the last. */
    double[] solve(boolean[] loose, Meter meter) {
        meter.spend(10L * corners * (common + 2));
        // How far along each corner lies, from the last loose one to the next.
        double[] shares = new double[corners];
        int count = 1;
        for (int i = 1, from = 0; i < corners; i++) {
            shares[i] = (i - 1 == from ? 0 : shares[i - 1]) + lengths[i - 1];
            if (loose[i]) {
                double inverse = 1 / shares[i];
                for (int j = from + 1; j < i; j++) {
                    shares[j] *= inverse;
                }
                shares[i] = 0;
                from = i;
                count++;
            }
        }
        double[] few = new SplineFactor(merged(loose, shares, count, meter)).solve();
        double[] line = new double[size()];
        for (int i = 0, at = -1; i < corners; i++) {
            at += loose[i] ? 1 : 0;
            line[i] = loose[i] ? few[at] : few[at] + shares[i] * (few[at + 1] - few[at]);
        }
        System.arraycopy(few, count, line, corners, common);
        return line;
    }

    private SplineEquations merged(boolean[] loose, double[] shares, int count, Meter meter) {
        SplineEquations few = new SplineEquations(count, common, meter);
        for (int i = 0, at = -1; i < corners; i++) {
            at += loose[i] ? 1 : 0;
            double right = shares[i];
            double left = 1 - right;
            double nextRight = i + 1 == corners || loose[i + 1] ? 1 : shares[i + 1];
            double toLeft = diagonal[i] * left + 2 * below[i + 1] * (1 - nextRight);
            double toRight = diagonal[i] * right + 2 * below[i + 1] * nextRight;
            few.diagonal[at] += left * toLeft;
            few.below[at + 1] += (left * toRight + right * toLeft) / 2;
            few.diagonal[at + 1] += right * toRight;
            for (int k = 0; k <= common; k++) {
                few.border[k][at] += left * border[k][i];
                few.border[k][at + 1] += right * border[k][i];
            }
        }
        for (int k = 0; k <= common; k++) {
            System.arraycopy(border[k], corners, few.border[k], count, k + 1);
        }
        return few;
    }
}
