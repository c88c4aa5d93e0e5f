package dev.stepnet.method.segment;

import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.List;

/**
 * A fair path under a break cost, for costs whose own sweep takes a while. It is the best one under squared loss at a
 * like price, less the breaks that do not pay under the true costs. It proves nothing.
 */
final class RoughPath {
    /** The price is converted by the ratio of the two losses on so many blocks, of this length. */
    private static final int BLOCKS = 256;

    private static final int LENGTH = 16;

    private RoughPath() {}

    static int[] of(Series series, Costs costs, double price, Meter meter) {
        Costs squares = costs instanceof SolvedCosts && SquaredCosts.fits(series)
                ? SquaredCosts.of(series, meter)
                : new SquaredCosts(series, List.of(), meter);
        double own = ofBlocks(series, costs, price, meter);
        double converted = own > 0 ? price * ofBlocks(series, squares, price, meter) / own : price;
        OptimalPartitioning sweep =
                new OptimalPartitioning(series, squares, converted, new Slack(converted / 1e6, 0), meter);
        while (sweep.reached() < series.end()) {
            sweep.advance();
        }
        return thinned(sweep.path(series.end()), costs, price, meter);
    }

    private static double ofBlocks(Series series, Costs costs, double price, Meter meter) {
        double sum = 0;
        for (int from = 0; from < series.end(); from += Math.max(LENGTH, series.end() / BLOCKS)) {
            sum += cost(costs, from, Math.min(series.end(), from + LENGTH), price, meter);
        }
        return sum;
    }

    private static int[] thinned(int[] path, Costs costs, double price, Meter meter) {
        int[] kept = new int[path.length];
        int size = 1;
        double left = cost(costs, 0, path[1], price, meter);
        for (int i = 1; i < path.length - 1; i++) {
            double right = cost(costs, path[i], path[i + 1], price, meter);
            double merged = cost(costs, kept[size - 1], path[i + 1], price, meter);
            if (left + right + price < merged) {
                kept[size++] = path[i];
                left = right;
            } else {
                left = merged;
            }
        }
        kept[size++] = path[path.length - 1];
        return Arrays.copyOf(kept, size);
    }

    private static double cost(Costs costs, int from, int to, double price, Meter meter) {
        return costs.estimate(from, to, price / 1000, meter).lower();
    }
}
