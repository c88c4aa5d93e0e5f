package dev.stepnet.exact;

import java.math.BigInteger;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An immutable vector of integers of any size, held as longs when all of them fit. */
public final class Integers {
    private static final int SMALL_BITS = 62;

    private final long[] low;
    private final BigInteger @Nullable [] big;
    private final int bits;

    private Integers(long[] low, BigInteger @Nullable [] big, int bits) {
        this.low = low;
        this.big = big;
        this.bits = bits;
    }

    /** Takes over an array of values of at most 62 bits. */
    public static Integers of(long[] values) {
        long all = 0;
        for (long value : values) {
            all |= Math.abs(value);
        }
        return new Integers(values, null, Long.SIZE - Long.numberOfLeadingZeros(all));
    }

    public static Integers of(int size, IntFunction<BigInteger> values) {
        long[] low = new long[size];
        BigInteger[] big = null;
        int bits = 0;
        for (int i = 0; i < size; i++) {
            BigInteger value = values.apply(i);
            low[i] = value.longValue();
            if (value.bitLength() >= bits) {
                bits = value.abs().bitLength();
            }
            if (big == null && bits > SMALL_BITS) {
                big = new BigInteger[size];
                for (int j = 0; j < i; j++) {
                    big[j] = BigInteger.valueOf(low[j]);
                }
            }
            if (big != null) {
                big[i] = value;
            }
        }
        return new Integers(low, big, bits);
    }

    public int size() {
        return low.length;
    }

    /** Every absolute value is below two to this power. */
    public int bits() {
        return bits;
    }

    /** The mean length of the values that are not 0, of which there must be one. */
    public int typicalBits() {
        long total = 0;
        int count = 0;
        for (int i = 0; i < size(); i++) {
            total += bitLength(i);
            count += Math.abs(signum(i));
        }
        return (int) (total / count);
    }

    public boolean isSmall() {
        return big == null;
    }

    public BigInteger get(int i) {
        return big == null ? BigInteger.valueOf(low[i]) : big[i];
    }

    /** The value modulo 2^64, which is the value itself in a small vector. */
    public long low(int i) {
        return low[i];
    }

    public int signum(int i) {
        return big == null ? Long.signum(low[i]) : big[i].signum();
    }

    public int bitLength(int i) {
        return big == null
                ? Long.SIZE - Long.numberOfLeadingZeros(Math.abs(low[i]))
                : big[i].abs().bitLength();
    }

    public int compare(int i, int j) {
        return big == null ? Long.compare(low[i], low[j]) : big[i].compareTo(big[j]);
    }

    /** The value divided by 2^shift, with the error of {@link Rounding#toDouble}. */
    public double toDouble(int i, int shift) {
        return big == null ? Rounding.scale((double) low[i], -shift) : Rounding.toDouble(big[i], shift);
    }

    public Integers select(int[] indices) {
        if (big != null) {
            return of(indices.length, i -> get(indices[i]));
        }
        long[] chosen = new long[indices.length];
        for (int i = 0; i < indices.length; i++) {
            chosen[i] = low[indices[i]];
        }
        return of(chosen);
    }

    public Integers minus(BigInteger offset) {
        if (Math.max(bits, offset.bitLength()) >= SMALL_BITS - 1) {
            return of(size(), i -> get(i).subtract(offset));
        }
        long[] moved = new long[size()];
        long by = offset.longValue();
        for (int i = 0; i < moved.length; i++) {
            moved[i] = low[i] - by;
        }
        return of(moved);
    }

    public BigInteger sum() {
        ProductSum sum = new ProductSum();
        for (int i = 0; i < low.length; i++) {
            addTo(sum, i);
        }
        return sum.value();
    }

    public void addTo(ProductSum sum, int i) {
        if (big == null) {
            sum.add(low[i], 1);
        } else {
            sum.add(big[i]);
        }
    }

    public static BigInteger dot(BigInteger[] a, BigInteger[] b) {
        BigInteger sum = BigInteger.ZERO;
        for (int j = 0; j < a.length; j++) {
            if (a[j].signum() != 0 && b[j].signum() != 0) {
                sum = sum.add(a[j].multiply(b[j]));
            }
        }
        return sum;
    }
}
