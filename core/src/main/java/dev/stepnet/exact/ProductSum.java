package dev.stepnet.exact;

import java.math.BigInteger;

/** An exact sum of products, kept in 192 bits while the factors are longs. */
public final class ProductSum {
    private long low;
    private long middle;
    private long high;
    private BigInteger rest = BigInteger.ZERO;

    /** Adds the product of two factors of at most 62 bits. */
    public void add(long a, long b) {
        long product = a * b;
        low += product;
        long upper = Math.multiplyHigh(a, b) + (Long.compareUnsigned(low, product) < 0 ? 1 : 0);
        middle += upper;
        high += (upper >> 63) + (Long.compareUnsigned(middle, upper) < 0 ? 1 : 0);
    }

    public void add(BigInteger value) {
        rest = rest.add(value);
    }

    public BigInteger value() {
        return append(append(BigInteger.valueOf(high), middle), low).add(rest);
    }

    private static BigInteger append(BigInteger upper, long word) {
        return upper.add(BigInteger.valueOf(word >>> 63)).shiftLeft(Long.SIZE).add(BigInteger.valueOf(word));
    }
}
