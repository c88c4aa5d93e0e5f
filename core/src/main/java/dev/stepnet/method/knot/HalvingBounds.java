package dev.stepnet.method.knot;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Quick lower bounds on the scaled loss of a run of values under a number of knots. Without a knot it is that of one line.
 * Otherwise the knots are shared between the run's halves in some way, and letting the halves part can only lower the loss.
 */
final class HalvingBounds {
    /** A table is halved into about this many runs at most. */
    private static final int MOST_RUNS = 1 << 13;

    private final ValueMoments values;
    private final HatMoments hats;
    private final Meter meter;
    private final int mostKnots;

    /** A run of at most so many values is not halved, and costs nothing once it has a knot. */
    private final int shortest;

    private final Map<KnotRange, double[]> known = new HashMap<>();

    HalvingBounds(ValueMoments values, HatMoments hats, int mostKnots, Meter meter) {
        this.values = values;
        this.hats = hats;
        this.mostKnots = mostKnots;
        this.meter = meter;
        shortest = Math.max(2 * values.order(), values.count() / MOST_RUNS);
    }

    /** For the values from one up to, and without, another. */
    double of(int from, int to, int knots) {
        double[] bounds = byKnots(from, to);
        return knots < bounds.length ? bounds[knots] : 0;
    }

    /** The bounds for 0 knots and more. They end with a 0, or with the most knots. */
    private double[] byKnots(int from, int to) {
        KnotRange run = KnotRange.of(from, to, 0);
        double[] bounds = known.get(run);
        if (bounds == null) {
            bounds = to - from <= shortest
                    ? new double[2]
                    : shared(byKnots(from, run.middle()), byKnots(run.middle(), to));
            bounds[0] = to - from <= 2 ? 0 : line(from, to - 1);
            known.put(run, bounds);
        }
        return bounds;
    }

    private double[] shared(double[] left, double[] right) {
        meter.spend(100 + 2L * left.length * right.length);
        double[] bounds = new double[Math.min(mostKnots, left.length + right.length - 2) + 1];
        Arrays.fill(bounds, Double.POSITIVE_INFINITY);
        for (int i = 0; i < left.length; i++) {
            for (int j = 0; j < right.length && i + j < bounds.length; j++) {
                bounds[i + j] = Math.min(bounds[i + j], Rounding.down(left[i] + right[j], 1));
            }
        }
        return bounds;
    }

    private double line(int first, int last) {
        Corners ends = new Corners(new int[] {first, last});
        return new SplineFactor(new SplineEquations(ends, hats, values.order(), meter)).leastLoss();
    }
}
