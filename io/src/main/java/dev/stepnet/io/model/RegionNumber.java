package dev.stepnet.io.model;

import java.math.BigInteger;
import java.util.BitSet;

/** The number by which tables and predictions name a region. */
public final class RegionNumber {
    private RegionNumber() {}

    /** The sum of 2^j over the neurons j of the last layer that fire. */
    public static BigInteger of(BitSet pattern) {
        return pattern.stream().mapToObj(BigInteger.ONE::shiftLeft).reduce(BigInteger.ZERO, BigInteger::or);
    }
}
