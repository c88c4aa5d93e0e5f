package dev.stepnet.geometry;

import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Objects;

/**
 * Finds pairs of open points (p, q) such that every neuron of a cone that fires on p also fires on q. If p should fire
 * and q should not, one of the two is wrong.
 *
 * <p>The proof is some t > 0 with r.p <= t r.q on every ray r: a neuron u of the cone is a positive sum of rays, so
 * u.p > 0 gives u.q > 0. Missing a pair only weakens a bound.
 *
 * <p>One instance serves one thread, for one cone after another.
 */
public final class Conflicts {
    /** Receives each pair, with the capacity taken from both of its points. */
    public interface Sink {
        void pair(int firing, int silent, long amount);
    }

    private static final int MAX_FAILURES = 64;

    /**
     * Pairs points greedily, lowering their capacities, until {@code needed} is reached or no pair is found.
     *
     * @param wishes open points in ascending order, each coded by {@link Cone#cut} with the side it should be on
     * @param capacity indexed by point
     * @return the sum of the pairs' amounts
     */
    public long pack(Cone cone, int[] wishes, int count, long[] capacity, long needed, Sink sink, Meter meter) {
        Frame frame = Objects.requireNonNull(cone.frame);
        int words = frame.open().length;
        int[] numbering = frame.numbering();
        long[] free = new long[words];
        int[] firing = new int[count];
        int size = 0;
        for (int i = 0, bit = 0; i < count; i++) {
            while (numbering[bit] != Cone.point(wishes[i])) {
                bit++;
            }
            if (Cone.fires(wishes[i])) {
                firing[size++] = bit;
            } else {
                free[bit >>> 6] |= 1L << bit;
            }
        }
        long total = 0;
        Ray[] rays = frame.rays();
        for (int i = 0; i < size && total < needed; i++) {
            int bit = firing[i];
            int p = numbering[bit];
            int failures = 0;
            meter.spend((long) words * rays.length);
            for (int word = 0; word < words && capacity[p] > 0 && failures < MAX_FAILURES; word++) {
                long bits = free[word];
                for (int r = 0; r < rays.length && bits != 0; r++) {
                    if ((frame.positive()[r][bit >>> 6] >>> bit & 1) != 0) {
                        bits &= frame.positive()[r][word];
                    } else if ((frame.negative()[r][bit >>> 6] >>> bit & 1) == 0) {
                        bits &= ~frame.negative()[r][word];
                    }
                }
                for (; bits != 0 && capacity[p] > 0; bits &= bits - 1) {
                    int other = word << 6 | Long.numberOfTrailingZeros(bits);
                    int q = numbering[other];
                    meter.spend(10L * rays.length);
                    double low = 0;
                    double high = Double.POSITIVE_INFINITY;
                    for (int r = 0; r < rays.length && low <= high; r++) {
                        double e = rays[r].error;
                        if ((frame.positive()[r][bit >>> 6] >>> bit & 1) != 0) {
                            low = Math.max(low, (rays[r].value(p) + e) / Math.max(0, rays[r].value(q) - e));
                        } else if ((frame.negative()[r][other >>> 6] >>> other & 1) != 0) {
                            high = Math.min(high, (-rays[r].value(p) - e) / (e - rays[r].value(q)));
                        }
                    }
                    if (low * (1 + 8 * Rounding.EPSILON) < high) {
                        long amount = Math.min(capacity[p], capacity[q]);
                        capacity[p] -= amount;
                        capacity[q] -= amount;
                        total += amount;
                        sink.pair(p, q, amount);
                        if (capacity[q] == 0) {
                            free[word] &= ~(1L << other);
                        }
                    } else {
                        failures++;
                    }
                }
            }
        }
        return total;
    }
}
