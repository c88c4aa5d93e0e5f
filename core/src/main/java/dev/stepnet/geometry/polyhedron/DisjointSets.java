package dev.stepnet.geometry.polyhedron;

import java.util.Arrays;

/** The connected parts of a growing graph. */
public final class DisjointSets {
    private int[] parent = new int[16];
    private int size;
    private int count;

    /** Adds an element in a set of its own, and gives its number. */
    public int add() {
        if (size == parent.length) {
            parent = Arrays.copyOf(parent, 2 * size);
        }
        parent[size] = size;
        count++;
        return size++;
    }

    /** The least element of an element's set. */
    public int least(int element) {
        int at = element;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    public void join(int a, int b) {
        int first = least(a);
        int second = least(b);
        if (first != second) {
            parent[Math.max(first, second)] = Math.min(first, second);
            count--;
        }
    }

    /** The number of sets. */
    public int count() {
        return count;
    }
}
