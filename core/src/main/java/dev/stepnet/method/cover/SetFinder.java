package dev.stepnet.method.cover;

import dev.stepnet.method.neuron.InfeasibleSetLp;
import dev.stepnet.work.Meter;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an infeasible set whose points' prices sum to less than 1, and which would therefore raise a packing. The
 * linear program counts each price times the point's factor, where the set counts it once. So after each solve, the
 * costs of the members rise to make up for their factors.
 */
final class SetFinder {
    /** Added to each free point's price, so that sets with few of them are preferred. */
    private static final double FEE = 0.02;

    /** Added for a point that is full. A set on points with room raises the packing more than their prices tell. */
    private static final double CROWDING = 0.08;

    /** A set is taken if it costs less than this, and on the way to an optimum if it costs less than the next. */
    private static final double VIOLATED = 0.97;

    private static final double CHEAP = 0.4;
    private static final int SOLVES = 4;
    private static final double MAX_COST = 3;
    private static final double BANNED = 100;

    final InfeasibleSetLp lp;
    private final Packing packing;

    /** Each point's price, with the charge for crowding. */
    private final double[] shares;

    SetFinder(CoverSpace space, Packing packing) {
        this.packing = packing;
        lp = new InfeasibleSetLp(space.vectors.copy());
        shares = new double[lp.costs.length];
    }

    /** Follows the packing to another node. */
    void start() {
        for (int point = 0; point < lp.costs.length; point++) {
            lp.setWrong(point, packing.isWrong(point));
        }
    }

    /**
     * The set, if one was found.
     *
     * @param atOptimum told when the program's neuron is the best for the packing's own prices
     */
    @Nullable
    InfeasibleSet next(Runnable atOptimum, Meter meter) {
        for (int point = 0; point < lp.costs.length; point++) {
            shares[point] = Math.max(0, packing.lp.prices[point]) + CROWDING * packing.lp.fullness(point);
            lp.costs[point] = packing.isFree(point) ? shares[point] + FEE : 0;
        }
        for (int solve = 0; solve < SOLVES; solve++) {
            if (!lp.descend(() -> sum(shares) < CHEAP, meter) && sum(shares) < CHEAP) {
                return new InfeasibleSet(lp.literals());
            }
            if (solve == 0) {
                atOptimum.run();
            }
            if (sum(packing.lp.prices) < VIOLATED) {
                return new InfeasibleSet(lp.literals());
            }
            if (!lp.isAtSet() || !reweigh(solve % 2 == 1)) {
                break;
            }
        }
        return null;
    }

    /** The sum of something over the set. */
    private double sum(double[] values) {
        double sum = 0;
        for (int place = 0; place < lp.places(); place++) {
            sum += lp.member(place) < 0 ? 0 : values[lp.member(place)];
        }
        return lp.isAtSet() ? sum : Double.POSITIVE_INFINITY;
    }

    /** Tells whether the set has a free member. */
    private boolean reweigh(boolean banDearest) {
        double[] prices = packing.lp.prices;
        int dearest = -1;
        for (int place = 0; place < lp.places(); place++) {
            int point = lp.member(place);
            if (point >= 0 && packing.isFree(point)) {
                dearest = dearest < 0 || prices[point] > prices[dearest] ? point : dearest;
                double fair = (prices[point] + FEE) / (lp.factor(place) * lp.places() + 0.05);
                lp.costs[point] = Math.min(MAX_COST, Math.max(lp.costs[point], fair));
            }
        }
        if (dearest >= 0 && banDearest) {
            lp.costs[dearest] = BANNED;
        }
        return dearest >= 0;
    }
}
