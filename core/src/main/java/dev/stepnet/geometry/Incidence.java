package dev.stepnet.geometry;

import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which extreme rays of a polyhedron's cone are zero on which of its cuts. Cut 0 is t > 0, and cut i + 1 is the
 * halfspace {@code cuts[i]}.
 */
final class Incidence {
    /** One ray, (1, 0), which is zero on no cut. */
    static final Incidence WHOLE = new Incidence(new Halfspace[0], new long[] {1}, new long[1]);

    private final Halfspace[] cuts;
    private final long[] strict;
    private final long[] tight;
    private final int words;

    private Incidence(Halfspace[] cuts, long[] strict, long[] tight) {
        this.cuts = cuts;
        this.strict = strict;
        this.tight = tight;
        words = strict.length;
    }

    Edges edges(int dimension, Meter meter) {
        return new Edges(tight, words, tight.length / words, dimension, meter);
    }

    /** Whether the face that these rays span lies in a strict cut, and so has no point of the polyhedron. */
    boolean excludes(int[] rays) {
        long[] shared = shared(rays);
        for (int word = 0; word < words; word++) {
            if ((shared[word] & strict[word]) != 0) {
                return true;
            }
        }
        return false;
    }

    /** The cuts on which all these rays are zero. */
    long[] shared(int... rays) {
        long[] shared = new long[words];
        Arrays.fill(shared, -1);
        shared[words - 1] >>>= 63 - (cuts.length & 63);
        for (int ray : rays) {
            for (int word = 0; word < words; word++) {
                shared[word] &= tight[ray * words + word];
            }
        }
        return shared;
    }

    /** Adds a cut. The new rays are given by the old cuts on which they are zero; the first {@code on} lie on it too. */
    Incidence with(Halfspace cut, List<long[]> rays, int on) {
        int bit = cuts.length + 1;
        Halfspace[] more = Arrays.copyOf(cuts, bit);
        more[bit - 1] = cut;
        long[] open = Arrays.copyOf(strict, Frame.wordsFor(bit + 1));
        open[bit >>> 6] |= cut.fires() ? 1L << bit : 0;
        long[] next = new long[rays.size() * open.length];
        for (int r = 0; r < rays.size(); r++) {
            System.arraycopy(rays.get(r), 0, next, r * open.length, words);
            next[r * open.length + (bit >>> 6)] |= r < on ? 1L << bit : 0;
        }
        return new Incidence(more, open, next);
    }

    /** The halfspaces whose walls hold all these rays, of which one has t > 0. */
    List<Halfspace> holding(int[] rays) {
        return BitSet.valueOf(shared(rays)).stream()
                .mapToObj(cut -> cuts[cut - 1])
                .toList();
    }

    /** The face that these rays span. The cuts that are zero on all of it keep no bits, as {@link Edges} asks. */
    Incidence face(int[] rays) {
        long[] shared = shared(rays);
        long[] next = new long[rays.length * words];
        for (int i = 0; i < next.length; i++) {
            next[i] = tight[rays[i / words] * words + i % words] & ~shared[i % words];
        }
        return new Incidence(cuts, strict, next);
    }

    /**
     * The cuts that shape the polyhedron within its affine hull. A closed cut is needed only for a facet, and a strict
     * one also for a smaller face that no other strict cut removes.
     */
    List<Halfspace> needed(Meter meter) {
        int rays = tight.length / words;
        BitSet[] faces = new BitSet[cuts.length + 1];
        Arrays.setAll(faces, cut -> new BitSet());
        meter.spend(20L * faces.length * rays);
        for (int ray = 0; ray < rays; ray++) {
            for (int cut = 0; cut < faces.length; cut++) {
                faces[cut].set(ray, (tight[ray * words + (cut >>> 6)] >>> cut & 1) != 0);
            }
        }
        int[] touching = IntStream.range(0, faces.length)
                .filter(cut -> !faces[cut].isEmpty())
                .toArray();
        List<Halfspace> needed = new ArrayList<>();
        for (int cut : touching) {
            meter.spend(30L * touching.length);
            if (cut > 0 && Arrays.stream(touching).noneMatch(other -> replaces(other, cut, faces))) {
                needed.add(cuts[cut - 1]);
            }
        }
        return needed;
    }

    private boolean replaces(int other, int cut, BitSet[] faces) {
        if (!faces[other].intersects(faces[cut]) || (isStrict(cut) && !isStrict(other))) {
            return false;
        }
        if (faces[other].equals(faces[cut])) {
            return isStrict(other) != isStrict(cut) || other < cut;
        }
        return faces[cut].stream().allMatch(faces[other]::get);
    }

    private boolean isStrict(int cut) {
        return (strict[cut >>> 6] >>> cut & 1) != 0;
    }
}
