package dev.stepnet.method.segment;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.Estimate;
import dev.stepnet.work.Meter;
import java.math.BigInteger;

/** Costs of constant pieces under max loss with equal weights: half the range of the targets, from two trees. */
final class RangeCosts implements Costs {
    private static final long PRICE = 200;

    private final Series series;
    private final Integers targets;
    private final double weight;

    /** The rows with the least and the largest target under each node. Leaves follow the inner nodes. */
    private final int[] least;

    private final int[] largest;

    RangeCosts(Series series, Meter meter) {
        this.series = series;
        targets = series.problem().target().values();
        weight = series.problem().table().weights().scaled(0);
        int size = targets.size();
        meter.spend(20L * size);
        least = new int[2 * size];
        largest = new int[2 * size];
        for (int node = 2 * size - 1; node > 0; node--) {
            least[node] = node >= size ? series.row(node - size) : pick(least[2 * node], least[2 * node + 1], -1);
            largest[node] = node >= size ? least[node] : pick(largest[2 * node], largest[2 * node + 1], 1);
        }
    }

    static boolean applies(Series series) {
        return series.takesLargest() && series.problem().lawSize() == 1 && series.hasEqualWeights();
    }

    private int pick(int a, int b, int sign) {
        return sign * targets.compare(a, b) >= 0 ? a : b;
    }

    private BigInteger extreme(int[] tree, int sign, int from, int to) {
        int low = targets.size() + series.offset(from);
        int row = tree[low];
        for (int high = targets.size() + series.offset(to); low < high; low = (low + 1) / 2, high /= 2) {
            row = low % 2 == 1 ? pick(row, tree[low], sign) : row;
            row = high % 2 == 1 ? pick(row, tree[high - 1], sign) : row;
        }
        return targets.get(row);
    }

    @Override
    public Estimate estimate(int from, int to, double slack, Meter meter) {
        meter.spend(PRICE);
        BigInteger range = extreme(largest, 1, from, to).subtract(extreme(least, -1, from, to));
        double cost = weight * Rounding.toDouble(range, targets.bits() + 1);
        return new Estimate(Rounding.down(cost, 3), cost);
    }

    @Override
    public long price(int from, int to) {
        return PRICE;
    }
}
