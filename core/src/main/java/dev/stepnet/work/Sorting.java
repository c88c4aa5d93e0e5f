package dev.stepnet.work;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToLongFunction;

/** Sorting and selection of indices without boxing, which can be stopped half way. */
public final class Sorting {
    /** A sort of packed keys cannot be stopped, so it is kept to a size that takes a fraction of a second. */
    private static final int INDEX_BITS = 21;

    private static final int MAX_PACKED = 1 << INDEX_BITS;
    public static final int KEY_BITS = Long.SIZE - 1 - INDEX_BITS;

    /** A bucket with more keys than this is not left to insertion sort. */
    private static final int CROWDED = 48;

    /** From this size it pays to look whether there is anything to sort. */
    private static final int LONG = 10_000;

    private Sorting() {}

    public static int[] identity(int size) {
        int[] order = new int[size];
        Arrays.setAll(order, i -> i);
        return order;
    }

    /** The indices below {@code size} in stable ascending order. */
    public static int[] order(int size, IntBinaryOperator compare, Meter meter) {
        int[] order = identity(size);
        if (size < LONG || !isInOrder(size, compare, meter)) {
            mergeSort(order.clone(), order, 0, size, compare, meter);
        }
        return order;
    }

    /** Whether the indices are in order as they stand, as the rows of a series mostly are. */
    private static boolean isInOrder(int size, IntBinaryOperator compare, Meter meter) {
        for (int i = 1; i < size; i++) {
            meter.spend(4);
            if (compare.applyAsInt(i - 1, i) > 0) {
                return false;
            }
        }
        return true;
    }

    /**
     * The same, much faster, given keys of at most {@link #KEY_BITS} bits and a sign that never contradict the order.
     */
    public static int[] order(int size, IntToLongFunction key, IntBinaryOperator compare, Meter meter) {
        if (size > MAX_PACKED) {
            return order(size, compare, meter);
        }
        if (size >= LONG && isInOrder(size, compare, meter)) {
            return identity(size);
        }
        long[] packed = new long[size];
        Arrays.setAll(packed, i -> key.applyAsLong(i) << INDEX_BITS | i);
        Arrays.sort(packed);
        meter.spend(50L * size);
        int[] order = new int[size];
        Arrays.setAll(order, i -> (int) (packed[i] & (MAX_PACKED - 1)));
        int[] spare = order.clone();
        for (int low = 0, high = 1; high <= size; high++) {
            if (high == size || packed[high] >> INDEX_BITS != packed[low] >> INDEX_BITS) {
                mergeSort(spare, order, low, high, compare, meter);
                low = high;
            }
        }
        return order;
    }

    /**
     * Sorts keys into another array, in about linear time unless they crowd together.
     *
     * @param keys which differ by less than 2^63
     * @param counts room for twice their number and 2 more
     */
    public static void byBuckets(long[] keys, long[] into, int[] counts) {
        long least = keys.length == 0 ? 0 : keys[0];
        long most = least;
        for (long key : keys) {
            least = Math.min(least, key);
            most = Math.max(most, key);
        }
        int shift = Math.max(
                0, Long.numberOfLeadingZeros(2L * keys.length + 1) + 1 - Long.numberOfLeadingZeros(most - least));
        int buckets = (int) ((most - least) >>> shift) + 1;
        Arrays.fill(counts, 0, buckets + 1, 0);
        for (long key : keys) {
            counts[(int) ((key - least) >>> shift) + 1]++;
        }
        int fullest = 0;
        for (int bucket = 1; bucket <= buckets; bucket++) {
            fullest = Math.max(fullest, counts[bucket]);
            counts[bucket] += counts[bucket - 1];
        }
        for (long key : keys) {
            into[counts[(int) ((key - least) >>> shift)]++] = key;
        }
        for (int bucket = 0, from = 0; fullest > CROWDED && bucket < buckets; from = counts[bucket++]) {
            if (counts[bucket] - from > CROWDED) {
                Arrays.sort(into, from, counts[bucket]);
            }
        }
        for (int i = 1; i < keys.length; i++) {
            long key = into[i];
            int at = i;
            for (; at > 0 && into[at - 1] > key; at--) {
                into[at] = into[at - 1];
            }
            into[at] = key;
        }
    }

    private static void mergeSort(int[] from, int[] into, int low, int high, IntBinaryOperator compare, Meter meter) {
        if (high - low < 2) {
            return;
        }
        int middle = (low + high) >>> 1;
        mergeSort(into, from, low, middle, compare, meter);
        mergeSort(into, from, middle, high, compare, meter);
        meter.spend(8L * (high - low));
        if (compare.applyAsInt(from[middle - 1], from[middle]) <= 0) {
            System.arraycopy(from, low, into, low, high - low);
            return;
        }
        for (int i = low, a = low, b = middle; i < high; i++) {
            boolean first = b == high || (a < middle && compare.applyAsInt(from[a], from[b]) <= 0);
            into[i] = first ? from[a++] : from[b++];
        }
    }
}
