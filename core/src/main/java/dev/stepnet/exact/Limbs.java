package dev.stepnet.exact;

import java.math.BigInteger;

/**
 * A vector of long integers, each cut into limbs so short that their products add up in a long. An exact dot product
 * then costs a few machine multiplications for each entry, and no allocation.
 */
public final class Limbs {
    static final int BITS = 27;

    /** A limb is at most 2^27 in size, so this many products stay within 2^62. */
    private static final int RUN = 256;

    private static final int MASK = (1 << BITS) - 1;

    /** The least significant first. As in two's complement, only the last has a sign. */
    private final int[][] limbs;

    /** A vector of zeros, with room for values that are below 2^bits in size. */
    public Limbs(int size, int bits) {
        limbs = new int[count(bits)][size];
    }

    /** The limbs of a value of so many bits. */
    public static int count(int bits) {
        return Math.max(1, (bits + BITS - 1) / BITS);
    }

    public void set(int i, BigInteger value) {
        if (value.bitLength() > BITS * limbs.length) {
            throw new IllegalArgumentException("no room for " + value.bitLength() + " bits");
        }
        BigInteger rest = value;
        int limb = 0;
        for (; rest.bitLength() >= Long.SIZE; rest = rest.shiftRight(2 * BITS)) {
            long low = rest.longValue();
            limbs[limb++][i] = (int) low & MASK;
            limbs[limb++][i] = (int) (low >> BITS) & MASK;
        }
        long low = rest.longValue();
        for (; limb < limbs.length - 1; low >>= BITS) {
            limbs[limb++][i] = (int) low & MASK;
        }
        limbs[limb][i] = (int) low;
    }

    /** The dot product of the first so many entries. */
    public BigInteger dot(Limbs other, int length) {
        BigInteger sum = BigInteger.ZERO;
        for (int place = limbs.length + other.limbs.length - 2; place >= 0; place--) {
            // The runs' sums are split once more, so that any number of them can be added.
            long upper = 0;
            long lower = 0;
            for (int a = Math.max(0, place - other.limbs.length + 1); a <= place && a < limbs.length; a++) {
                for (int from = 0; from < length; from += RUN) {
                    long run = dot(limbs[a], other.limbs[place - a], from, Math.min(length, from + RUN));
                    upper += run >> BITS;
                    lower += run & MASK;
                }
            }
            sum = sum.add(BigInteger.valueOf(upper)).shiftLeft(BITS).add(BigInteger.valueOf(lower));
        }
        return sum;
    }

    private static long dot(int[] a, int[] b, int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += (long) a[i] * b[i];
        }
        return sum;
    }

    /** The work of one {@link #dot}, in a meter's units. */
    public long cost(Limbs other, int length) {
        return (long) limbs.length * other.limbs.length * length / 2 + 60L * (limbs.length + other.limbs.length);
    }
}
