package dev.stepnet.geometry.cone;

import dev.stepnet.geometry.Incidence;
import java.util.Arrays;

/**
 * Suggests, 64 at a time, the points q whose values are nowhere far below those of a point p: the only ones worth
 * testing for a conflict. Values are compared on a sample of the rays, in units of each point's spread, by level.
 */
final class PairFilter {
    private static final int MAX_RAYS = 20;
    private static final int LEVELS = 32;
    private static final double LEVELS_PER_SPREAD = 6;

    /** A pair gets through if it could hold with a t this far from the ratio of the two spreads. */
    private static final double LEEWAY = 1.5;

    private final RayValues rayValues;
    private final int[] lookups = new int[MAX_RAYS];

    /** By word of points, then ray, then level: the points whose value there is at least that level. */
    private long[] atLeast = new long[0];

    private long[] free = new long[0];
    private int rays;
    private int words;
    private int word;
    private long pending;

    PairFilter(RayValues rayValues) {
        this.rayValues = rayValues;
    }

    /** The nearest of so many levels, which lie evenly about 0. */
    static int level(double value, int levels) {
        // Adding 1.5 x 2^52 leaves the nearest integer in the low bits; a cast and two tests take thrice as long.
        int level = (int) Double.doubleToRawLongBits(value + (levels - 1) / 2.0 + 0x1.8p52);
        int beyond = (level & ~(level >> 31)) - (levels - 1);
        return levels - 1 + (beyond & (beyond >> 31));
    }

    /** Takes the first slots of the profiles as the points q. */
    void index(int count) {
        rays = Math.min(MAX_RAYS, rayValues.rayCount);
        words = Incidence.wordsFor(count);
        int used = words * rays * LEVELS;
        if (free.length < words) {
            atLeast = new long[2 * words * MAX_RAYS * LEVELS];
            free = new long[2 * words];
        }
        Arrays.fill(atLeast, 0, used, 0);
        Arrays.fill(free, 0, words, 0);
        for (int slot = 0; slot < count; slot++) {
            add(slot);
        }
        for (int start = 0; start < used; start += LEVELS) {
            long sum = 0;
            for (int level = LEVELS - 1; level >= 0; level--) {
                sum |= atLeast[start + level];
                atLeast[start + level] = sum;
            }
        }
    }

    private void add(int slot) {
        double[] values = rayValues.values[slot];
        int start = (slot >>> 6) * rays * LEVELS;
        double scale = LEVELS_PER_SPREAD * rayValues.inverseSpread[slot];
        for (int r = 0; r < rays; r++) {
            atLeast[start + r * LEVELS + level(values[r] * scale + 1e-3, LEVELS)] |= 1L << slot;
        }
        free[slot >>> 6] |= 1L << slot;
    }

    void remove(int slot) {
        free[slot >>> 6] &= ~(1L << slot);
    }

    /** The first slot from this one on that was not removed, or one beyond them all. */
    int nextFree(int slot) {
        for (int at = slot >>> 6; at < words; at++) {
            long bits = free[at] & (at == slot >>> 6 ? -1L << slot : -1);
            if (bits != 0) {
                return at << 6 | Long.numberOfTrailingZeros(bits);
            }
        }
        return words << 6;
    }

    /** Begins to list the candidates for the point in slot p, from a slot on. */
    void seek(int p, int first) {
        double[] values = rayValues.values[p];
        double scale = LEVELS_PER_SPREAD * rayValues.inverseSpread[p];
        // The lesser of value / LEEWAY and value x LEEWAY, without a branch.
        double mean = scale * (LEEWAY + 1 / LEEWAY) / 2;
        double half = scale * (LEEWAY - 1 / LEEWAY) / 2;
        for (int r = 0; r < rays; r++) {
            lookups[r] = r * LEVELS + level(values[r] * mean - Math.abs(values[r]) * half, LEVELS);
        }
        word = first >>> 6;
        pending = sift(free[word] & -1L << first);
    }

    /** The next candidate's slot, or -1. */
    int next() {
        while (pending == 0) {
            if (++word >= words) {
                return -1;
            }
            pending = sift(free[word]);
        }
        int slot = word << 6 | Long.numberOfTrailingZeros(pending);
        pending &= pending - 1;
        return slot;
    }

    private long sift(long points) {
        long left = points;
        int start = word * rays * LEVELS;
        for (int r = 0; r < rays && left != 0; r++) {
            left &= atLeast[start + lookups[r]];
        }
        return left;
    }
}
