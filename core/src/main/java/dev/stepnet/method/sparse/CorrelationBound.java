package dev.stepnet.method.sparse;

import dev.stepnet.method.sparse.Thresholds.Range;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * Bounds the gain of a sum of steps. With each step centred and of length 1, z their products with the target and R their
 * correlations, the gain is the most of 2 c.z - c'Rc. Fix the signs of c, and turn the steps so that c is not negative:
 * then the greatest z and the least R of the ranges can only raise it. If that R is positive definite, the result is at most
 * u' R^-1 u for every u that is nowhere below z. It serves one thread.
 */
final class CorrelationBound {
    /** Taken off R's diagonal, this outweighs all rounding in its factors. */
    private static final double MARGIN = 1e-11;

    /** A lower correlation is always allowed, and one near 1 would make R singular. */
    private static final double HIGHEST = 0.99;

    private final StepCorrelations correlations;
    private final NeuronSet[] sets;
    private final int width;
    private final double doubt;
    private final Meter meter;
    private final short[][] tables;

    /** For each depth of the path, and in it for each pair of steps, the least and the greatest correlation. */
    private double[] limits;

    private final double[] pair = new double[2];
    private final int[] order;
    private final double[] scores;
    private final double[] factor;
    private final double[] scaled;
    private final double[] inversePivots;
    private final double[] solved;

    /** Follows some ranges, in the order of their columns, which the caller changes in place. */
    CorrelationBound(StepCorrelations correlations, double doubt, NeuronSet[] sets, Meter meter) {
        this.correlations = correlations;
        this.sets = sets;
        this.doubt = doubt;
        this.meter = meter;
        width = sets.length;
        tables = new short[width * width][];
        limits = new double[128 * width * width];
        order = new int[width];
        scores = new double[width];
        factor = new double[width * width];
        scaled = new double[width];
        inversePivots = new double[width];
        solved = new double[width];
    }

    /**
     * Takes in the node at some depth, and returns the patterns of signs under which it may gain as much as is needed.
     *
     * @param changed the range that differs from the parent's, or -1 at depth 0
     * @param patterns the parent's, each as one bit
     */
    long sift(int depth, int changed, long patterns, double needed) {
        int start = 2 * width * width * depth;
        update(start, changed);
        long left = patterns;
        for (long rest = patterns; rest != 0; rest &= rest - 1) {
            int signs = Long.numberOfTrailingZeros(rest);
            left &= mayGain(start, signs, needed) ? -1 : ~(1L << signs);
        }
        meter.spend(30 + 4L * width * width * Long.bitCount(patterns));
        return left;
    }

    private void update(int start, int changed) {
        int stride = 2 * width * width;
        if (start + stride > limits.length) {
            limits = Arrays.copyOf(limits, 2 * limits.length);
        }
        if (changed >= 0) {
            System.arraycopy(limits, start - stride, limits, start, stride);
        }
        for (int b = 1; b < width; b++) {
            for (int a = 0; a < b; a++) {
                if (changed < 0 || a == changed || b == changed) {
                    Range first = (Range) sets[a];
                    Range second = (Range) sets[b];
                    if (changed < 0) {
                        tables[a * width + b] = correlations.table(first.steps.column(), second.steps.column(), meter);
                    }
                    correlations.limits(first, second, tables[a * width + b], pair, meter);
                    int one = start + 2 * (a * width + b);
                    int other = start + 2 * (b * width + a);
                    limits[one] = limits[other] = Math.min(HIGHEST, pair[0]);
                    limits[one + 1] = limits[other + 1] = Math.min(HIGHEST, -pair[1]);
                }
            }
        }
    }

    /** The best u is found if the steps whose c is 0 come last. So one that comes out negative is moved there. */
    private boolean mayGain(int start, int signs, double needed) {
        for (int j = 0; j < width; j++) {
            Range range = (Range) sets[j];
            scores[j] = doubt + ((signs >> j & 1) == 0 ? range.greatestScore : -range.leastScore);
            int at = j;
            for (; at > 0 && scores[order[at - 1]] < scores[j]; at--) {
                order[at] = order[at - 1];
            }
            order[at] = j;
        }
        for (int attempt = 0; attempt < width; attempt++) {
            double gain = gain(start, signs);
            if (gain < needed) {
                return false;
            }
            int negative = gain == Double.POSITIVE_INFINITY ? -1 : mostNegative();
            if (negative < 0) {
                return true;
            }
            int step = order[negative];
            System.arraycopy(order, negative + 1, order, negative, width - 1 - negative);
            order[width - 1] = step;
        }
        return true;
    }

    /** Factors R as L D L', and raises each entry of u just so far that its part of the result is least. */
    private double gain(int start, int signs) {
        double gain = 0;
        for (int i = 0; i < width; i++) {
            int own = order[i];
            double pivot = 1 - MARGIN;
            double value = scores[own];
            for (int j = 0; j < i; j++) {
                double entry = limits[start + 2 * (own * width + order[j]) + ((signs >> own ^ signs >> order[j]) & 1)];
                for (int k = 0; k < j; k++) {
                    entry -= scaled[k] * factor[j * width + k];
                }
                scaled[j] = entry;
                double multiple = entry * inversePivots[j];
                factor[i * width + j] = multiple;
                pivot -= entry * multiple;
                value -= multiple * solved[j];
            }
            if (!(pivot > 1e-6)) {
                return Double.POSITIVE_INFINITY;
            }
            inversePivots[i] = 1 / pivot;
            solved[i] = value > 0 ? value : 0;
            gain += solved[i] * solved[i] * inversePivots[i];
        }
        return gain;
    }

    /** The place of the most negative entry of c, or -1. */
    private int mostNegative() {
        int found = -1;
        for (int i = width - 1; i >= 0; i--) {
            double value = solved[i] * inversePivots[i];
            for (int j = i + 1; j < width; j++) {
                value -= factor[j * width + i] * scaled[j];
            }
            scaled[i] = value;
            found = value < 0 && (found < 0 || value < scaled[found]) ? i : found;
        }
        return found;
    }
}
