package dev.stepnet.io.model;

import dev.stepnet.problem.ModelClass;
import java.util.BitSet;

/** The number by which tables and predictions name a region. Two regions of a wide layer can share one. */
public final class RegionNumber {
    /** The largest prime of 15 digits. Spreadsheets round longer numbers, and readers of CSV and JSON fail on very long ones. */
    private static final long MODULUS = 999_999_999_999_989L;

    /** What each neuron adds to the number. */
    private final long[] shares;

    /** Under a break cost the regions are simply counted from the left, as there may be thousands. */
    private final boolean counts;

    /** For many regions of one model. */
    public RegionNumber(SavedModel model) {
        this(
                model.network().terms().size(),
                model.training() != null
                        && model.training().options().modelClass().uses(ModelClass.BREAK_COST));
    }

    private RegionNumber(int width, boolean counts) {
        this.counts = counts;
        shares = new long[width];
        for (int j = 0; j < width; j++) {
            shares[j] = j == 0 ? 1 : 2 * shares[j - 1] % MODULUS;
        }
    }

    /** The sum of 2^j over the neurons j of the last layer that fire, modulo a prime that 49 neurons do not reach. */
    public static long of(BitSet pattern) {
        return new RegionNumber(pattern.length(), false).number(pattern);
    }

    public long number(BitSet pattern) {
        if (counts) {
            return pattern.cardinality();
        }
        long[] words = pattern.toLongArray();
        long number = 0;
        for (int w = 0; w < words.length; w++) {
            for (long rest = words[w]; rest != 0; rest &= rest - 1) {
                number += shares[w * Long.SIZE + Long.numberOfTrailingZeros(rest)];
            }
            number %= MODULUS;
        }
        return number;
    }
}
