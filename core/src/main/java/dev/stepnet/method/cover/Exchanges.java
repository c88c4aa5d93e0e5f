package dev.stepnet.method.cover;

import dev.stepnet.method.neuron.InfeasibleSetLp;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Simulated annealing on the set of points that are given up. A move demands one of them back, and then gives up a member
 * of each infeasible set that the linear program finds, until there is a neuron for the rest. With many inputs the cells
 * are too thin for a search along lines, and these moves go from cell to cell at once.
 */
final class Exchanges {
    /** The temperature, in mean weights. */
    private static final double HEAT = 0.35;

    /** A cost that keeps a point out of every set. */
    private static final double GIVEN_UP = 1e9;

    private final CoverSpace space;
    private final LabelledPoints points;
    private final InfeasibleSetLp lp;
    private final Random random;
    private final Meter meter;

    /** The points that the current neuron gets wrong, its product with each of them, and its loss. */
    private int[] wrong = {};

    private double[] products = {};
    private long errors = Long.MAX_VALUE;

    /** The best neuron so far, and about its loss. */
    double @Nullable [] best;

    long least = Long.MAX_VALUE;

    Exchanges(CoverSpace space, long seed, Meter meter) {
        this.space = space;
        this.meter = meter;
        points = space.points;
        lp = new InfeasibleSetLp(space.vectors.copy());
        random = new Random(seed);
    }

    /** Goes on from some points that were given up, until the meter reads {@code until}, and returns those that now are. */
    BitSet run(BitSet givenUp, long until) {
        givenUp.stream().forEach(point -> lp.costs[point] = GIVEN_UP);
        if (repair(-1, Double.POSITIVE_INFINITY, until)) {
            accept();
            while (wrong.length > 0 && meter.used() < until) {
                move();
            }
        }
        BitSet now = new BitSet();
        for (int point = 0; point < points.size(); point++) {
            now.set(point, lp.costs[point] > 0);
        }
        return now;
    }

    private void move() {
        // Of a few wrong points, the one that is nearest to being right.
        int chosen = random.nextInt(wrong.length);
        for (int more = random.nextInt(3); more > 0; more--) {
            int other = random.nextInt(wrong.length);
            chosen = products[other] > products[chosen] ? other : chosen;
        }
        int point = wrong[chosen];
        double allowed = -HEAT * space.meanWeight * StrictMath.log(1 - random.nextDouble());
        lp.costs[point] = 0;
        // The new neuron may get further points right, and so pay for one more.
        double budget = (double) points.weight(point) + allowed + space.meanWeight;
        if (repair(point, budget, Long.MAX_VALUE) && (double) (space.errors(lp) - errors) <= allowed) {
            accept();
        } else {
            giveUpWrong();
        }
    }

    /** Gives up points other than one, and tells whether the rest were feasible before the weight or the work ran out. */
    private boolean repair(int kept, double budget, long until) {
        double left = budget;
        while (lp.solve(meter) && lp.isAtSet()) {
            int point = victim(kept);
            left -= point < 0 ? 0 : (double) points.weight(point);
            if (point < 0 || left < 0) {
                return false;
            }
            lp.costs[point] = GIVEN_UP;
            if (meter.used() >= until) {
                return false;
            }
        }
        return !lp.isAtSet();
    }

    /** A member of the set, as a rule a light one with a large factor: that one stands most in the others' way. */
    private int victim(int kept) {
        int chosen = -1;
        double bestScore = 0;
        for (int place = 0; place < lp.places(); place++) {
            int point = lp.member(place);
            if (point >= 0 && point != kept && lp.costs[point] == 0) {
                double score = lp.factor(place) * random.nextDouble() / ((double) points.weight(point) + 1e-3);
                chosen = score > bestScore ? point : chosen;
                bestScore = Math.max(score, bestScore);
            }
        }
        return chosen;
    }

    private void accept() {
        errors = space.errors(lp);
        wrong = lp.wrongPoints();
        products = new double[wrong.length];
        for (int i = 0; i < wrong.length; i++) {
            products[i] = lp.product(wrong[i]);
        }
        giveUpWrong();
        if (errors < least) {
            least = errors;
            best = lp.neuron();
        }
    }

    private void giveUpWrong() {
        meter.spend(3L * points.size());
        Arrays.fill(lp.costs, 0);
        for (int point : wrong) {
            lp.costs[point] = GIVEN_UP;
        }
    }
}
