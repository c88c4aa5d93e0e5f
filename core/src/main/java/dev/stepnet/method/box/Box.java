package dev.stepnet.method.box;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The neurons on a flat whose weights and threshold lie in closed ranges. Such a neuron fires where its weights times the
 * coordinates exceed <i>half</i> the threshold, so that sums and differences of the ends serve as middles and radii.
 *
 * @param low the least weight for each of the flat's axes
 */
record Box(Flat flat, int[] low, int[] high, long lowThreshold, long highThreshold) {
    /** The largest weight. With {@link Axes#BITS} and {@link BoxSpace#MAX_AXES}, it keeps all values below 2^61. */
    static final int ONE = 1 << 26;

    static final long FAR = 1L << 61;

    /**
     * Boxes that hold a positive multiple of every neuron whose weights have given signs: one for each weight that can be
     * the largest. A constant neuron is one with a far threshold.
     *
     * @param signs for each of the flat's axes, 1 or -1, or 0 for either
     */
    static List<Box> faces(Flat flat, int[] signs) {
        int[] low = Arrays.stream(signs).map(sign -> sign > 0 ? 0 : -ONE).toArray();
        int[] high = Arrays.stream(signs).map(sign -> sign < 0 ? 0 : ONE).toArray();
        Box all = new Box(flat, low, high, -FAR, FAR);
        List<Box> faces = new ArrayList<>();
        for (int k = 0; k < signs.length; k++) {
            for (int end : new int[] {low[k], high[k]}) {
                if (end != 0) {
                    faces.add(all.withWeight(k, end, end));
                }
            }
        }
        return faces.isEmpty() ? List.of(all) : faces;
    }

    Box withWeight(int k, int from, int to) {
        int[] lower = low.clone();
        int[] higher = high.clone();
        lower[k] = from;
        higher[k] = to;
        return new Box(flat, lower, higher, lowThreshold, highThreshold);
    }

    Box withThreshold(long from, long to) {
        return new Box(flat, low, high, from, to);
    }

    List<Box> halvesByWeight(int k) {
        int middle = (low[k] + high[k]) >> 1;
        return List.of(withWeight(k, low[k], middle), withWeight(k, middle, high[k]));
    }

    List<Box> halvesByThreshold() {
        long middle = (lowThreshold + highThreshold) >> 1;
        return List.of(withThreshold(lowThreshold, middle), withThreshold(middle, highThreshold));
    }

    /** Twice the weights in the middle. */
    long[] middle() {
        long[] middle = new long[low.length];
        for (int k = 0; k < middle.length; k++) {
            middle[k] = (long) low[k] + high[k];
        }
        return middle;
    }

    /** Twice the radii. */
    long[] widths() {
        long[] widths = new long[low.length];
        for (int k = 0; k < widths.length; k++) {
            widths[k] = (long) high[k] - low[k];
        }
        return widths;
    }

    /** Exceeds what rounded coordinates can change in a point's value, or in the difference of two. */
    long margin(Axes axes) {
        long margin = 0;
        for (int k = 0; k < low.length; k++) {
            margin += 2L * axes.rounding[flat.axes()[k]] * Math.max(-low[k], high[k]);
        }
        return margin;
    }
}
