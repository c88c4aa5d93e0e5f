package dev.stepnet.work;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Sorting and selection of indices without boxing, which can be stopped half way. */
public final class Sorting {
    private Sorting() {}

    public static int[] identity(int size) {
        int[] order = new int[size];
        Arrays.setAll(order, i -> i);
        return order;
    }

    /** The indices below {@code size} in stable ascending order. */
    public static int[] order(int size, IntBinaryOperator compare, Meter meter) {
        int[] order = identity(size);
        mergeSort(order.clone(), order, 0, size, compare, meter);
        return order;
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
