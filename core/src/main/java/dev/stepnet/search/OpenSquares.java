package dev.stepnet.search;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.output.Moments;
import dev.stepnet.output.Moments.Bowl;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the open points must add to a squared loss.
 *
 * <p>Moving a cell's law by d from the best one for the decided rows costs those rows d.M d, M being their Gram matrix.
 * Open rows that join the cell, with errors e under the best law and leverages z.M^-1 z that sum to at most h, therefore
 * cost at least sum e^2 / (1 + h) together with the move. So each open point adds the least such share over the cells
 * that it may reach.
 */
final class OpenSquares {
    /** Covers the share of the curvature that {@link #isSteep} allows rounding to take, and errors in leverages. */
    private static final double INFLATION = 1.02;

    private OpenSquares() {}

    /** Whether the margin for rounding is a negligible part of the bowl's curvature in every direction. */
    static boolean isSteep(double[] gram, int offset, Bowl bowl, double[] inverse) {
        return Cholesky.condition(gram, offset, inverse, bowl.coefficients().length) * bowl.margin() < 1e-3;
    }

    /**
     * The bound, or 0 where it does not apply.
     *
     * @param bowls each occupied cell's own, where it has one
     * @param laws for those cells, the laws at the bottom of the bowl that the result is added to
     */
    static double least(
            Moments moments,
            Position position,
            Occupancy occupancy,
            double[] sums,
            @Nullable Bowl[] bowls,
            double[][] laws,
            Workspace workspace) {
        Head head = position.head();
        double[] all = moments.ofPoints();
        if (!head.isTabulated() || all == null || position.open().length == 0 || Boolean.getBoolean("noopen")) {
            return 0;
        }
        int stride = moments.stride();
        int size = moments.lawSize();
        int gramSize = Cholesky.size(size);
        double[] reachable = new double[head.cellCount() * gramSize];
        int rows = 0;
        for (long entry : position.open()) {
            int start = Position.point(entry) * stride;
            rows += moments.rows(Position.point(entry));
            for (int cell : head.reach(Position.state(entry))) {
                for (int k = 0; k < gramSize; k++) {
                    reachable[cell * gramSize + k] += all[start + k];
                }
            }
        }
        double[] costs = new double[head.cellCount() * stride];
        for (int slot = 0; slot < bowls.length; slot++) {
            Bowl bowl = bowls[slot];
            if (bowl != null) {
                double[] inverse = Cholesky.inverse(bowl.factor(), size);
                int cell = occupancy.cells()[slot];
                double leverage = trace(inverse, reachable, cell * gramSize, size);
                if (isSteep(sums, slot * stride, bowl, inverse)) {
                    cost(laws[slot], 1 / (1 + INFLATION * leverage), rows, costs, cell * stride);
                }
            }
        }
        double total = 0;
        for (long entry : position.open()) {
            int start = Position.point(entry) * stride;
            double least = Double.POSITIVE_INFINITY;
            for (int cell : head.reach(Position.state(entry))) {
                double cost = 0;
                for (int k = 0; k < stride; k++) {
                    cost += costs[cell * stride + k] * all[start + k];
                }
                least = cost < least ? cost : least;
            }
            total += least > 0 ? least : 0;
        }
        workspace.meter.spend((10L + 3L * stride) * position.open().length + 100L * stride);
        return Rounding.down(total, position.open().length);
    }

    private static double trace(double[] a, double[] b, int offset, int order) {
        double sum = 0;
        for (int i = 0, at = 0; i < order; i++) {
            for (int j = 0; j <= i; j++, at++) {
                sum += (i == j ? 1 : 2) * a[at] * b[offset + at];
            }
        }
        return sum;
    }

    /** The vector whose product with a point's moments is, from below, the share of its squared errors under a law. */
    private static void cost(double[] law, double share, int rows, double[] into, int offset) {
        double[] residual = Arrays.copyOf(law, law.length + 1);
        residual[law.length] = -1;
        double norm = 0;
        for (int i = 0, at = offset; i < residual.length; i++) {
            norm += Math.abs(residual[i]);
            for (int j = 0; j <= i; j++) {
                into[at++] = (i == j ? 1 : 2) * share * residual[i] * residual[j];
            }
        }
        // No moment exceeds the point's weight, which is the first.
        into[offset] -= share * norm * norm * Cholesky.margin(residual.length, rows);
    }
}
