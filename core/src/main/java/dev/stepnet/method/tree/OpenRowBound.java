package dev.stepnet.method.tree;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.geometry.cone.Cone;
import dev.stepnet.objective.Moments;
import dev.stepnet.objective.QuadraticLowerBound;
import java.util.Arrays;

/**
 * What the open points of one node must add to a squared loss.
 *
 * <p>Moving a cell's law by d from the best one for the decided rows costs those rows d.M d, M being their Gram matrix.
 * Open rows that join the cell, with errors e under the best law and leverages z.M^-1 z that sum to at most h, therefore
 * cost at least sum e^2 / (1 + h) together with the move. That gives each open point a price in each cell, and it adds
 * at least its least price. Where one neuron chooses between two cells, conflict pairs add some of the differences.
 */
final class OpenRowBound {
    /** Covers what {@link #price} allows rounding to take: a few thousandths of a curvature, a hundredth of a leverage. */
    private static final double INFLATION = 1.02;

    /** Pairs are sought if this share of the differences of price would close the gap. */
    private static final double HOPE = 0.1;

    private final NodeDomain domain;
    private final Head head;
    private final Workspace workspace;
    private final double[] points;
    private final int stride;
    private final int size;
    private final int rows;

    /** Above 1, only every so many points are looked at, and nothing is proved. */
    private final int step;

    /** For each cell, the Gram matrix of the open rows that may reach it. */
    private final double[] reachable;

    /** For each cell, the vector whose product with a point's moments is its price there. */
    private final double[] prices;

    /** The sum of the differences of price, over the points that have just two. */
    private double stakes;

    /** How far the bottoms of the priced quadratics lie below the decided rows' bound. The prices must make this up first. */
    private double deficit;

    /** Starts with every price at 0. The head must be tabulated, and {@code points} holds each point's moments. */
    OpenRowBound(Moments moments, double[] points, NodeDomain domain, int step, Workspace workspace) {
        this.domain = domain;
        this.step = step;
        this.workspace = workspace;
        this.points = points;
        rows = moments.mostRows();
        head = domain.head();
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
        deficit += 2 * quadratic.deficit(); // Twice, so that rounding this sum is safe.
    }

    private double price(int cell, int point) {
        int a = cell * stride;
        int b = point * stride;
        double sum = prices[a] * points[b] + prices[a + 1] * points[b + 1] + prices[a + 2] * points[b + 2];
        for (int k = 3; k < stride; k++) {
            sum += prices[a + k] * points[b + k];
        }
        return (sum + Math.abs(sum)) / 2; // Never below 0.
    }

    /** A generous guess at what {@link #least} would give. */
    double guess() {
        return step
                * (leastPrices(Double.POSITIVE_INFINITY) * (1 + 2 / Math.sqrt((double) domain.open().length / step))
                        + HOPE * stakes);
    }

    /** The bound, for a step of 1. It need not be raised beyond {@code needed}. */
    double least(double needed) {
        return Rounding.down(aboveBottom(needed + deficit) - deficit, 1);
    }

    private double aboveBottom(double needed) {
        double total = Rounding.down(leastPrices(1.000001 * needed), domain.open().length);
        boolean hopeful = total < needed && total + HOPE * stakes >= needed;
        return hopeful
                ? Rounding.down(total + pairs(workspace.differences(domain.open().length), needed - total), 2)
                : total;
    }

    /** Sums the least prices. If they stay within {@code enough}, it also notes their differences and the stakes. */
    private double leastPrices(double enough) {
        long[] open = domain.open();
        double[] differences = workspace.differences(open.length);
        double total = 0;
        double sum = 0;
        int i = 0;
        for (; i < open.length && total <= enough; i += step) {
            int point = NodeDomain.point(open[i]);
            int[] cells = head.reach(NodeDomain.state(open[i]));
            double first = price(cells[0], point);
            double second = price(cells[1], point);
            double least = Math.min(first, second);
            for (int k = 2; k < cells.length; k++) {
                least = Math.min(least, price(cells[k], point));
            }
            total += least;
            differences[i] = cells.length == 2 ? first - second : 0;
            sum += Math.abs(differences[i]);
        }
        workspace.meter.spend((6L + 2L * stride) * i / step);
        stakes = i < open.length ? 0 : sum;
        return total;
    }

    private double pairs(double[] differences, double needed) {
        long[] open = domain.open();
        long[] capacity = workspace.capacities(points.length / stride);
        int[] wishes = workspace.wishes(open.length);
        double unit = Rounding.scale(1, Math.getExponent(stakes) - 40);
        long enough = (long) (1.000001 * needed / unit) + 1;
        long total = 0;
        for (int j = 0; j < head.width && total < enough; j++) {
            int count = 0;
            for (int i = 0; i < open.length; i++) {
                int state = NodeDomain.state(open[i]);
                long amount = (long) (Math.abs(differences[i]) / unit) - 1;
                if (amount > 0 && head.needed(state) == 1 << j) {
                    boolean firstIfFiring = head.cell(Head.settle(state, j, true)) == head.reach(state)[0];
                    capacity[NodeDomain.point(open[i])] = amount;
                    wishes[count++] = Cone.cut(NodeDomain.point(open[i]), firstIfFiring == (differences[i] < 0));
                }
            }
            workspace.meter.spend(3L * open.length);
            if (domain.cones()[j].hasRays()) {
                total += workspace.conflicts.pack(
                        domain.cones()[j], wishes, count, capacity, enough - total, false, workspace.meter);
            }
        }
        return total * unit;
    }
}
