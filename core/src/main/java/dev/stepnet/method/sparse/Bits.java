package dev.stepnet.method.sparse;

import dev.stepnet.geometry.Incidence;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Sets as words of bits, all of one length. Unlike a {@link java.util.BitSet}, they can be counted without a copy. */
final class Bits {
    private Bits() {}

    static long[] of(int size, IntPredicate has) {
        long[] bits = new long[Incidence.wordsFor(size)];
        IntStream.range(0, size).filter(has).forEach(i -> add(bits, i));
        return bits;
    }

    static void add(long[] bits, int member) {
        bits[member >>> 6] |= 1L << member;
    }

    static long[] and(long[] a, long[] b, long[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = a[i] & b[i];
        }
        return into;
    }

    static int common(long[] a, long[] b) {
        int count = 0;
        for (int i = 0; i < a.length; i++) {
            count += Long.bitCount(a[i] & b[i]);
        }
        return count;
    }

    static int differing(long[] a, long[] b) {
        int count = 0;
        for (int i = 0; i < a.length; i++) {
            count += Long.bitCount(a[i] ^ b[i]);
        }
        return count;
    }
}
