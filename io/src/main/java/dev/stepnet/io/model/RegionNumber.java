package dev.stepnet.io.model;

import java.util.BitSet;

/** The number by which tables and predictions name a region. Two regions of a wide layer can share one. */
public final class RegionNumber {
    /** The largest prime of 15 digits. Spreadsheets round longer numbers, and readers of CSV and JSON fail on very long ones. */
    private static final long MODULUS = 999_999_999_999_989L;

    private RegionNumber() {}

    /** The sum of 2^j over the neurons j of the last layer that fire, modulo a prime that 49 neurons do not reach. */
    public static long of(BitSet pattern) {
        long number = 0;
        for (int j = pattern.length() - 1; j >= 0; j--) {
            number = (2 * number + (pattern.get(j) ? 1 : 0)) % MODULUS;
        }
        return number;
    }
}
