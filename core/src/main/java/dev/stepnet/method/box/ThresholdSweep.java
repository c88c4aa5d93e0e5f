package dev.stepnet.method.box;

import java.util.Arrays;

/** Goes through a box's thresholds in equal steps, for a bound on each step and for the best neuron in the box's middle. */
final class ThresholdSweep {
    private static final int MAX_STEPS = 64;

    private final OpenPoints open;
    private final ConflictFlow flow;
    private final long[] sums = new long[MAX_STEPS + 2];
    private long from;
    private long to;
    private int shift;

    /** Step k holds the thresholds from {@code start(k)} to {@code start(k + 1)}. */
    int steps;

    ThresholdSweep(OpenPoints open, ConflictFlow flow) {
        this.open = open;
        this.flow = flow;
    }

    /** Thresholds beyond all the open points' values divide them alike, so the nearest stands for the rest. */
    void begin(Box box) {
        from = open.size == 0 ? box.lowThreshold() : Math.max(box.lowThreshold(), open.least - 1);
        to = open.size == 0 ? from : Math.min(box.highThreshold(), open.greatest + 1);
        shift = OpenPoints.shiftFor(to - from, MAX_STEPS);
        steps = Math.max(1, firstStartAbove(to - 1, MAX_STEPS));
    }

    long start(int step) {
        return Math.min(to, from + ((long) step << shift));
    }

    /** The first step that starts above a value, or {@code most}. */
    private int firstStartAbove(long value, int most) {
        return (int) Math.max(0, Math.min(most, ((value - from) >> shift) + 1));
    }

    /** The steps before this one end below a value. */
    private int firstEndFrom(long value) {
        return value > to ? steps : Math.max(0, firstStartAbove(value - 1, steps) - 1);
    }

    /**
     * For each step, what the open points must lose at its thresholds. Beyond the flow, that is the spare weight of the
     * points that are wrong throughout, and once more the flow of each pair whose ends both are.
     */
    long[] bounds() {
        Arrays.fill(sums, 0);
        sums[0] = flow.total;
        for (int slot = 0; slot < open.negatives; slot++) {
            add(0, wrongUntil(slot), flow.spare[slot]);
        }
        for (int slot = open.negatives; slot < open.size; slot++) {
            sums[wrongFrom(slot)] += flow.spare[slot];
        }
        for (int pair = 0; pair < flow.pairCount; pair++) {
            int first = wrongFrom(flow.positiveOf[pair]);
            add(first, Math.max(first, wrongUntil(flow.negativeOf[pair])), flow.amounts[pair]);
        }
        return accumulate();
    }

    private int wrongFrom(int positive) {
        return firstStartAbove(open.values[positive] + open.reaches[positive], steps);
    }

    private int wrongUntil(int negative) {
        return firstEndFrom(open.values[negative] - open.reaches[negative]);
    }

    /** About what the open points lose to the middle weights, at the start of each step and at the end of the last. */
    long[] errors() {
        Arrays.fill(sums, 0);
        for (int slot = 0; slot < open.size; slot++) {
            int silent = open.values[slot] > to ? steps + 1 : firstStartAbove(open.values[slot] - 1, steps);
            if (slot < open.negatives) {
                add(0, silent, open.weight(slot));
            } else {
                sums[silent] += open.weight(slot);
            }
        }
        return accumulate();
    }

    private void add(int first, int end, long amount) {
        sums[first] += amount;
        sums[end] -= amount;
    }

    private long[] accumulate() {
        for (int step = 1; step <= steps; step++) {
            sums[step] += sums[step - 1];
        }
        return sums;
    }
}
