package dev.stepnet.geometry;

import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * Finds a cone's edges from the cuts on which each extreme ray is zero: the part of the double description method that
 * needs no coordinates. The search's cones and the polyhedra of piecewise functions are both cut with it.
 */
final class Edges {
    /** A depth-first search holds some dozens of cones, so this keeps a thread to a few hundred megabytes. */
    static final int MAX_RAY_ENTRIES = 140_000;

    private final long[] tight;
    private final int words;
    private final int rays;
    private final int dimension;
    private final Meter meter;

    /**
     * Takes a cone's incidences.
     *
     * @param tight for each ray, {@code words} longs with a bit for each cut; no cut is zero on the whole cone
     * @param dimension d, the cone's own dimension, less that of the lines in it
     */
    Edges(long[] tight, int words, int rays, int dimension, Meter meter) {
        this.tight = tight;
        this.words = words;
        this.rays = rays;
        this.dimension = dimension;
        this.meter = meter;
    }

    /** The adjacent pairs of one ray from each list, flattened. */
    int[] crossing(int[] first, int firstCount, int[] second, int secondCount) {
        int[] edges = new int[2 * (firstCount + secondCount)];
        int size = 0;
        for (int i = 0; i < firstCount; i++) {
            meter.spend(2L * secondCount * words);
            for (int j = 0; j < secondCount; j++) {
                if (common(first[i], second[j]) >= dimension - 2 && isAdjacent(first[i], second[j])) {
                    if (size == edges.length) {
                        edges = Arrays.copyOf(edges, 2 * size);
                    }
                    edges[size++] = first[i];
                    edges[size++] = second[j];
                }
            }
            if (size > 2 * MAX_RAY_ENTRIES / dimension) {
                throw new TooLarge();
            }
        }
        return Arrays.copyOf(edges, size);
    }

    /** The number of cuts on which both rays are zero. */
    int common(int a, int b) {
        if (words == 1) {
            return Long.bitCount(tight[a] & tight[b]);
        }
        int count = 0;
        for (int word = 0; word < words; word++) {
            count += Long.bitCount(tight[a * words + word] & tight[b * words + word]);
        }
        return count;
    }

    /** For rays that share d - 2 cuts or more: they span an edge unless a third ray is tight on all of those. */
    private boolean isAdjacent(int a, int b) {
        // A ray with only d - 1 tight cuts has independent ones, so d - 2 of them leave a face of two dimensions.
        if (common(a, a) == dimension - 1 || common(b, b) == dimension - 1) {
            return true;
        }
        meter.spend(rays);
        for (int r = 0; r < rays; r++) {
            long missing = 0;
            for (int word = 0; word < words; word++) {
                missing |= tight[a * words + word] & tight[b * words + word] & ~tight[r * words + word];
            }
            if (missing == 0 && r != a && r != b) {
                return false;
            }
        }
        return true;
    }
}
