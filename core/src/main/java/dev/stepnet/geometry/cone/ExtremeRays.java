package dev.stepnet.geometry.cone;

import dev.stepnet.geometry.Incidence;

/**
 * The extreme rays of a pointed cone, with their signs on the points that the cone has not settled. No array is
 * changed once it is here, so cones share them.
 *
 * @param numbering the points that the bits below stand for, in ascending order
 * @param open the bits of the points that are not settled; the other bits of the signs mean nothing
 * @param positive for each ray, the points on which it is positive
 */
record ExtremeRays(
        Ray[] rays, Incidence incidence, int[] numbering, long[] open, long[][] positive, long[][] negative) {

    /** The same frame with the bits of settled points squeezed out. */
    ExtremeRays renumbered(int count) {
        int[] points = new int[count];
        int[] from = new int[count];
        long[] all = new long[Incidence.wordsFor(count)];
        for (int word = 0, i = 0; word < open.length; word++) {
            for (long bits = open[word]; bits != 0; bits &= bits - 1, i++) {
                from[i] = word << 6 | Long.numberOfTrailingZeros(bits);
                points[i] = numbering[from[i]];
                all[i >>> 6] |= 1L << i;
            }
        }
        return new ExtremeRays(rays, incidence, points, all, gather(positive, from), gather(negative, from));
    }

    private static long[][] gather(long[][] sets, int[] from) {
        long[][] gathered = new long[sets.length][Incidence.wordsFor(from.length)];
        for (int r = 0; r < sets.length; r++) {
            long[] set = sets[r];
            long[] into = gathered[r];
            for (int word = 0; word < into.length; word++) {
                long bits = 0;
                for (int i = word << 6, end = Math.min(from.length, i + 64); i < end; i++) {
                    bits |= (set[from[i] >>> 6] >>> from[i] & 1) << i;
                }
                into[word] = bits;
            }
        }
        return gathered;
    }

    /** The open points of one word on which two rays have opposite signs. */
    long between(int a, int b, int word) {
        return ((positive[a][word] & negative[b][word]) | (negative[a][word] & positive[b][word])) & open[word];
    }

    long bytes() {
        return (long) rays.length * (16L * open.length + 8L * incidence.words() + 100);
    }
}
