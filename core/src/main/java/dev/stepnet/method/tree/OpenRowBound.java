package dev.stepnet.method.tree;

import dev.stepnet.exact.Rounding;
import dev.stepnet.geometry.cone.Cone;
import java.util.function.IntFunction;

/**
 * What the open points of one node must add to a convex loss. Each has a price in each cell, such that any points which
 * join a cell add at least their prices to the decided rows' bound. So a point adds at least its least price. Where one
 * neuron chooses between two cells, conflict pairs add some of the differences.
 */
abstract class OpenRowBound {
    /** Pairs are sought if this share of the differences of price would close the gap. */
    private static final double HOPE = 0.1;

    private static final int SAMPLE = 64;

    final NodeDomain domain;
    final Head head;
    final Workspace workspace;

    /** Above 1, only every so many points are looked at, and nothing is proved. */
    final int step;

    private final int pointWork;

    /** The sum of the differences of price, over the points that have just two. */
    private double stakes;

    /** How far what the prices are measured from lies below the decided rows' bound. They must make this up first. */
    private double deficit;

    OpenRowBound(NodeDomain domain, int step, int pointWork, Workspace workspace) {
        this.domain = domain;
        this.step = step;
        this.pointWork = pointWork;
        this.workspace = workspace;
        head = domain.head();
    }

    /** Whether a node has open points that can be priced. */
    static boolean appliesTo(NodeDomain domain) {
        return domain.head().isTabulated() && domain.open().length > 0;
    }

    /**
     * What the open points add, or 0 if that is unlikely to reach {@code needed}. Pricing every point is the costly
     * part, so a sample goes first.
     *
     * @param priced the prices, for a given {@link #step}
     */
    static double added(NodeDomain domain, double needed, IntFunction<OpenRowBound> priced) {
        int step = domain.open().length / Math.max(SAMPLE, domain.open().length / 32);
        return step >= 4 && priced.apply(step).guess() < needed
                ? 0
                : priced.apply(1).least(needed);
    }

    /** A point's price in a cell. One below 0 counts as 0. */
    abstract double price(int cell, int point);

    private double paid(int cell, int point) {
        double price = price(cell, point);
        return (price + Math.abs(price)) / 2;
    }

    final void owe(double amount) {
        deficit += amount;
    }

    /** A generous guess at what {@link #least} would give. */
    private double guess() {
        return step
                * (leastPrices(Double.POSITIVE_INFINITY) * (1 + 2 / Math.sqrt((double) domain.open().length / step))
                        + HOPE * stakes);
    }

    /** The bound, for a step of 1. It need not be raised beyond {@code needed}. */
    private double least(double needed) {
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
            double first = paid(cells[0], point);
            double second = paid(cells[1], point);
            double least = Math.min(first, second);
            for (int k = 2; k < cells.length; k++) {
                least = Math.min(least, paid(cells[k], point));
            }
            total += least;
            differences[i] = cells.length == 2 ? first - second : 0;
            sum += Math.abs(differences[i]);
        }
        workspace.meter.spend((long) pointWork * i / step);
        stakes = i < open.length ? 0 : sum;
        return total;
    }

    private double pairs(double[] differences, double needed) {
        long[] open = domain.open();
        long[] capacity = workspace.capacities(NodeDomain.point(open[open.length - 1]) + 1);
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
