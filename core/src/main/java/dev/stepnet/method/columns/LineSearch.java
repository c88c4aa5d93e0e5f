package dev.stepnet.method.columns;

import java.util.Arrays;

/**
 * Finds the best neuron on a segment of neurons. The points that change sides along it are dealt into buckets by where
 * they do, and only the buckets that could hold the best place are sorted.
 */
final class LineSearch {
    private static final int INDEX_BITS = 25;
    private static final int PLACE_BITS = 37;
    private static final long END = 1L << PLACE_BITS;

    private final long[] places;
    private final double[] gains;
    private final long[] sorted;
    private final double[] before;
    private final double[] rises;
    private int count;

    LineSearch(int size) {
        places = new long[size];
        gains = new double[size];
        sorted = new long[size];
        before = new double[size + 2];
        rises = new double[size + 2];
    }

    /** The points that changed sides on the last segment. */
    int crossings() {
        return count;
    }

    /**
     * A step of at most the reach, either way, that maximises the sum of the duals where value + step x speed > 0.
     *
     * @param share where to stand between the two crossings around the best place, from 0 to 1
     */
    double step(double[] values, double[] speeds, double[] duals, double reach, double share) {
        double scale = (END - 2) / (2 * reach);
        count = 0;
        for (int i = 0; i < values.length; i++) {
            if (Math.abs(values[i]) < reach * Math.abs(speeds[i])) {
                places[count] = (long) ((reach - values[i] / speeds[i]) * scale);
                gains[count++] = Math.copySign(1, speeds[i]) * duals[i];
            }
        }
        long cut = bestCut();
        long low = 0;
        long high = END - 2;
        for (int i = 0; i < count; i++) {
            low = Math.max(low, places[i] < cut ? places[i] : 0);
            high = Math.min(high, places[i] < cut ? END : places[i]);
        }
        return (low + share * (high - low)) / scale - reach;
    }

    /** The place below which the gains have the largest sum. */
    private long bestCut() {
        int buckets = Integer.highestOneBit(count / 2 + 1);
        int shift = PLACE_BITS - Integer.numberOfTrailingZeros(buckets);
        Arrays.fill(before, 0, buckets + 1, 0);
        Arrays.fill(rises, 0, buckets, 0);
        for (int i = 0; i < count; i++) {
            int bucket = (int) (places[i] >>> shift);
            before[bucket + 1] += gains[i];
            rises[bucket] += gains[i] + Math.abs(gains[i]);
        }
        long cut = 0;
        double best = 0;
        for (int bucket = 1; bucket <= buckets; bucket++) {
            before[bucket] += before[bucket - 1];
            if (before[bucket] > best) {
                best = before[bucket];
                cut = (long) bucket << shift;
            }
        }
        int hopeful = 0;
        for (int i = 0; i < count; i++) {
            int bucket = (int) (places[i] >>> shift);
            if (before[bucket] + rises[bucket] / 2 > best) {
                sorted[hopeful++] = places[i] << INDEX_BITS | i;
            }
        }
        Arrays.sort(sorted, 0, hopeful);
        for (int k = 0; k < hopeful; k++) {
            long place = sorted[k] >>> INDEX_BITS;
            int bucket = (int) (place >>> shift);
            before[bucket] += gains[(int) (sorted[k] & ((1 << INDEX_BITS) - 1))];
            if (before[bucket] > best && (k + 1 == hopeful || sorted[k + 1] >>> INDEX_BITS != place)) {
                best = before[bucket];
                cut = place + 1;
            }
        }
        return cut;
    }
}
