package dev.stepnet.search;

import dev.stepnet.geometry.Conflicts;
import java.util.Arrays;

/**
 * Conflict pairs, each of which costs its amount. No point gives its pairs more than its own weight, so the amounts add.
 */
record Pairs(int[] points, long[] amounts) {
    static final Pairs NONE = new Pairs(new int[0], new long[0]);

    long bytes() {
        return 16L * amounts.length;
    }

    /** Starts a child's pairs from those whose points still have capacity: a conflict holds in every smaller cone. */
    Builder inherit(long[] capacity) {
        Builder builder = new Builder(amounts.length + 8);
        for (int i = 0; i < amounts.length; i++) {
            int p = points[2 * i];
            int q = points[2 * i + 1];
            long amount = Math.min(capacity[p], capacity[q]);
            if (amount > 0) {
                capacity[p] -= amount;
                capacity[q] -= amount;
                builder.pair(p, q, amount);
            }
        }
        return builder;
    }

    /** Collects pairs. */
    static final class Builder implements Conflicts.Sink {
        private int[] points;
        private long[] amounts;
        private int size;
        private long total;

        private Builder(int room) {
            points = new int[2 * room];
            amounts = new long[room];
        }

        @Override
        public void pair(int firing, int silent, long amount) {
            if (size == amounts.length) {
                points = Arrays.copyOf(points, 4 * size);
                amounts = Arrays.copyOf(amounts, 2 * size);
            }
            points[2 * size] = firing;
            points[2 * size + 1] = silent;
            amounts[size++] = amount;
            total += amount;
        }

        long total() {
            return total;
        }

        Pairs build() {
            return new Pairs(Arrays.copyOf(points, 2 * size), Arrays.copyOf(amounts, size));
        }
    }
}
