package dev.stepnet.geometry;

import java.util.Arrays;

/**
 * Which of a cone's extreme rays are zero on which of its cuts. This fixes all its faces, without any coordinates.
 *
 * @param tight for each ray, {@link #words} longs with a bit for each cut; no cut is zero on the whole cone
 */
public record Incidence(int rays, int cuts, long[] tight) {
    /** The whole space, which has lines only. */
    public static final Incidence UNCUT = blank(0, 0);

    static Incidence blank(int rays, int cuts) {
        return new Incidence(rays, cuts, new long[rays * wordsFor(cuts)]);
    }

    public int words() {
        return wordsFor(cuts);
    }

    public boolean isTight(int ray, int cut) {
        return (tight[ray * words() + (cut >>> 6)] >>> cut & 1) != 0;
    }

    /** The number of cuts on which both rays are zero. */
    public int common(int a, int b) {
        if (cuts <= Long.SIZE) {
            return Long.bitCount(tight[a] & tight[b]);
        }
        int count = 0;
        for (int word = 0, words = words(); word < words; word++) {
            count += Long.bitCount(tight[a * words + word] & tight[b * words + word]);
        }
        return count;
    }

    /** The cuts on which all these rays are zero. */
    public long[] shared(int... some) {
        int words = words();
        long[] shared = new long[words];
        Arrays.setAll(shared, word -> word < words - 1 ? -1L : -1L >>> -cuts);
        for (int ray : some) {
            for (int word = 0; word < words; word++) {
                shared[word] &= tight[ray * words + word];
            }
        }
        return shared;
    }

    /** After a cut across one of the cone's lines. The old rays slide onto the cut, and half the line is the last ray. */
    public Incidence withLineHalved() {
        Incidence next = blank(rays + 1, cuts + 1);
        for (int ray = 0; ray < rays; ray++) {
            next.inherit(ray, this, ray, ray, true);
        }
        System.arraycopy(shared(), 0, next.tight, rays * next.words(), words());
        return next;
    }

    /** Fills in a ray of a blank that has one more cut than {@code before}: it is a positive sum of two old rays. */
    void inherit(int ray, Incidence before, int a, int b, boolean onNewCut) {
        int start = ray * words();
        for (int word = 0, words = before.words(); word < words; word++) {
            tight[start + word] = before.tight[a * words + word] & before.tight[b * words + word];
        }
        if (onNewCut) {
            tight[start + (before.cuts >>> 6)] |= 1L << before.cuts;
        }
    }

    /** The face that these rays span. The cuts that are zero on all of it keep no bits. */
    public Incidence face(int[] some) {
        int words = words();
        long[] shared = shared(some);
        Incidence face = blank(some.length, cuts);
        Arrays.setAll(face.tight, i -> tight[some[i / words] * words + i % words] & ~shared[i % words]);
        return face;
    }

    public static int wordsFor(int bits) {
        return (bits + 63) >>> 6;
    }
}
