package dev.stepnet.method.tree;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.objective.Moments;
import dev.stepnet.objective.QuadraticLowerBound;
import java.util.Arrays;

/**
 * The prices of open points under squared loss.
 *
 * <p>Moving a cell's law by d from the best one for the decided rows costs those rows d.M d, M being their Gram matrix.
 * Open rows that join the cell, with errors e under the best law and leverages z.M^-1 z that sum to at most h, therefore
 * cost at least sum e^2 / (1 + h) together with the move.
 */
final class SquaredPrices extends OpenRowBound {
    /** Covers what {@link #price} allows rounding to take: a few thousandths of a curvature, a hundredth of a leverage. */
    private static final double INFLATION = 1.02;

    private final double[] points;
    private final int stride;
    private final int size;
    private final int rows;

    /** For each cell, the Gram matrix of the open rows that may reach it. */
    private final double[] reachable;

    /** For each cell, the vector whose product with a point's moments is its price there. */
    private final double[] prices;

    /** Starts with every price at 0. {@code points} holds each point's moments. */
    SquaredPrices(Moments moments, double[] points, NodeDomain domain, int step, Workspace workspace) {
        super(domain, step, 6 + 2 * moments.stride(), workspace);
        this.points = points;
        rows = moments.mostRows();
        stride = moments.stride();
        size = moments.lawSize();
        reachable = new double[head.cellCount() * stride];
        prices = new double[head.cellCount() * stride];
        gatherReachable();
    }

    /** Sums the points by state first, as there are far fewer states than points. */
    private void gatherReachable() {
        int gram = Cholesky.size(size);
        double[] byState = new double[head.stateCount() * gram];
        for (int i = 0; i < domain.open().length; i += step) {
            long entry = domain.open()[i];
            int from = NodeDomain.point(entry) * stride;
            int into = head.number(NodeDomain.state(entry)) * gram;
            byState[into] += points[from];
            for (int k = 1; k < gram; k++) {
                byState[into + k] += points[from + k];
            }
        }
        for (int number = 0; number < head.stateCount(); number++) {
            if (byState[number * gram] > 0) {
                for (int cell : head.reach(head.state(number))) {
                    for (int k = 0; k < gram; k++) {
                        reachable[cell * stride + k] += step * byState[number * gram + k];
                    }
                }
            }
        }
        workspace.meter.spend((2L + gram) * (domain.open().length / step + head.stateCount()));
    }

    /** Whether the margin for rounding is a negligible part of the quadratic's curvature in every direction. */
    static boolean isSteep(QuadraticLowerBound quadratic, double condition) {
        return condition * quadratic.margin() < 1e-3;
    }

    /**
     * Prices a cell, unless rounding could hide its curvature or the leverages, and tells whether it did.
     *
     * @param own the quadratic of the cell's decided rows alone, whose moments are in {@code sums} at {@code offset}
     * @param law the cell's law at the bottom of the quadratic that the result is added to
     */
    boolean price(int cell, double[] sums, int offset, QuadraticLowerBound own, double[] law) {
        double[] inverse = Cholesky.inverse(own.factor(), size);
        double condition = Cholesky.condition(sums, offset, inverse, size);
        // The leverage is a difference of sums over the open rows, and the condition magnifies their rounding.
        double summing = Cholesky.margin(size, (long) rows + domain.open().length + head.stateCount());
        if (!isSteep(own, condition) || condition * summing > 1e-2) {
            return false;
        }
        double leverage = 0;
        for (int i = 0, at = 0; i < size; i++) {
            for (int j = 0; j <= i; j++, at++) {
                leverage += (i == j ? 1 : 2) * inverse[at] * reachable[cell * stride + at];
            }
        }
        double share = 1 / (1 + INFLATION * leverage);
        double[] residual = Arrays.copyOf(law, size + 1);
        residual[size] = -1;
        double norm = 0;
        for (int i = 0, at = cell * stride; i <= size; i++) {
            norm += Math.abs(residual[i]);
            for (int j = 0; j <= i; j++) {
                prices[at++] = (i == j ? 1 : 2) * share * residual[i] * residual[j];
            }
        }
        // This rounds each price down, since no moment exceeds the point's weight, which is the first.
        prices[cell * stride] -= share * norm * norm * Cholesky.margin(size + 1, rows);
        workspace.meter.spend(20L * stride * size);
        return true;
    }

    /** Some prices are measured from this quadratic's bottom, which lies below 0 if its rows fit exactly. */
    void restOn(QuadraticLowerBound quadratic) {
        owe(2 * quadratic.deficit()); // Twice, so that rounding this sum is safe.
    }

    @Override
    double price(int cell, int point) {
        int a = cell * stride;
        int b = point * stride;
        double sum = prices[a] * points[b] + prices[a + 1] * points[b + 1] + prices[a + 2] * points[b + 2];
        for (int k = 3; k < stride; k++) {
            sum += prices[a + k] * points[b + k];
        }
        return sum;
    }
}
