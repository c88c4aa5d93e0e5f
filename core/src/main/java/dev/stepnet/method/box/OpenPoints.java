package dev.stepnet.method.box;

import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * The points on which the neurons of one box disagree. Each has a slot: the negative ones first, and each kind roughly in
 * the order of its values. One instance serves one thread.
 */
final class OpenPoints {
    final LabelledPoints labels;
    private final Axes axes;

    /** The slots below this hold negative points, and the others below {@link #size} positive ones. */
    int negatives;

    int size;

    /** The number of the flat's axes. */
    int order;

    /** The weight of the points that have just turned out wrong for the whole box. */
    long errors;

    /** The least value of any open point, and the greatest. */
    long least;

    long greatest;

    /** Whether every open point's range of values meets every other's. */
    boolean overlap;

    int[] points = {};

    /** For each slot, its point's value for the box's middle, and how far from it any value in the box can be. */
    long[] values = {};

    long[] reaches = {};

    /** For each slot, its coordinates times the box's widths. */
    long[] spans = {};

    /** For each positive slot, a slot before which every negative point has a lower value. */
    int[] firstAbove = {};

    private long margin;
    private int[] found = {};
    private long[] foundValues = {};
    private long[] foundReaches = {};
    private int[] starts = {};

    OpenPoints(BoxSpace space) {
        labels = space.points;
        axes = space.axes;
    }

    /** Takes in those of some points that are open in a box. */
    void load(Box box, int[] candidates, Meter meter) {
        order = box.low().length;
        if (found.length <= candidates.length) {
            reserve(1 + candidates.length + candidates.length / 4);
        }
        margin = box.margin(axes);
        long[] widths = box.widths();
        classify(box, widths, candidates);
        sort(box.flat().axes(), widths);
        meter.spend(200 + (4L + order) * candidates.length + (10L + order) * size);
    }

    private void reserve(int room) {
        found = new int[room];
        foundValues = new long[room];
        foundReaches = new long[room];
        points = new int[room];
        values = new long[room];
        reaches = new long[room];
        spans = new long[room * axes.count];
        firstAbove = new int[room];
        starts = new int[2 * room + 1];
    }

    private void classify(Box box, long[] widths, int[] candidates) {
        long[] middle = box.middle();
        int[] along = box.flat().axes();
        long highestStart = Long.MIN_VALUE;
        long lowestEnd = Long.MAX_VALUE;
        size = 0;
        errors = 0;
        least = Box.FAR;
        greatest = -Box.FAR;
        for (int point : candidates) {
            long value = 0;
            long reach = margin;
            for (int k = 0, start = point * axes.count; k < along.length; k++) {
                long coordinate = axes.coordinates[start + along[k]];
                value += middle[k] * coordinate;
                reach += widths[k] * Math.abs(coordinate);
            }
            boolean fires = value - reach > box.highThreshold();
            if (fires || value + reach < box.lowThreshold()) {
                errors += fires == labels.isPositive(point) ? 0 : labels.weight(point);
            } else {
                found[size] = point;
                foundValues[size] = value;
                foundReaches[size++] = reach;
                least = Math.min(least, value - reach);
                greatest = Math.max(greatest, value + reach);
                highestStart = Math.max(highestStart, value - reach);
                lowestEnd = Math.min(lowestEnd, value + reach);
            }
        }
        overlap = highestStart <= lowestEnd;
    }

    /** A counting sort, into about as many buckets as there are points. */
    private void sort(int[] along, long[] widths) {
        long from = Box.FAR;
        long to = -Box.FAR;
        for (int i = 0; i < size; i++) {
            from = Math.min(from, foundValues[i]);
            to = Math.max(to, foundValues[i]);
        }
        int buckets = Integer.highestOneBit(size | 1);
        int shift = shiftFor(Math.max(0, to - from), buckets);
        Arrays.fill(starts, 0, 2 * buckets + 1, 0);
        for (int i = 0; i < size; i++) {
            starts[(labels.isPositive(found[i]) ? buckets : 0) + (int) ((foundValues[i] - from) >> shift) + 1]++;
        }
        for (int bucket = 1; bucket <= 2 * buckets; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        negatives = starts[buckets];
        for (int i = 0; i < size; i++) {
            int slot = starts[(labels.isPositive(found[i]) ? buckets : 0) + (int) ((foundValues[i] - from) >> shift)]++;
            points[slot] = found[i];
            values[slot] = foundValues[i];
            reaches[slot] = foundReaches[i];
            for (int k = 0, start = found[i] * axes.count; k < along.length; k++) {
                spans[slot * order + k] = widths[k] * axes.coordinates[start + along[k]];
            }
        }
        for (int slot = negatives; slot < size; slot++) {
            int bucket = (int) ((values[slot] - from) >> shift);
            firstAbove[slot] = bucket == 0 ? 0 : starts[bucket - 1];
        }
    }

    /** The least shift that brings a length below a number of buckets, which is a power of two. */
    static int shiftFor(long length, int buckets) {
        return Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(length) - Integer.numberOfTrailingZeros(buckets));
    }

    /**
     * Whether every neuron of the box that fires on a positive point fires on a negative one too, so that one of the two
     * is wrong. The least of w.(q - p) over the box is its value in the middle, less each radius times |q - p| along its axis.
     */
    boolean conflict(int positive, int negative) {
        long lead = values[negative] - values[positive];
        for (int k = 0, p = positive * order, q = negative * order; k < order; k++) {
            lead -= Math.abs(spans[q + k] - spans[p + k]);
        }
        // Points that tie wherever there was rounding have an exact difference.
        return lead >= 0
                && (lead >= margin || axes.roundedAlike[points[positive]] == axes.roundedAlike[points[negative]]);
    }

    long weight(int slot) {
        return labels.weight(points[slot]);
    }

    int[] list() {
        return Arrays.copyOf(points, size);
    }
}
