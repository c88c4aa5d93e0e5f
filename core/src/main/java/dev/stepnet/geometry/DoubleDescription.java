package dev.stepnet.geometry;

import dev.stepnet.geometry.cone.Ray;
import dev.stepnet.geometry.polyhedron.HomogeneousVector;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/**
 * One step of the double description method: the extreme rays on either side of a cut through a cone. Each side has a
 * new ray on every edge that the cut crosses, then the old rays on the cut, then its own old rays. Only signs are needed,
 * so this cuts both the search's cones of {@link Ray}s and the polyhedra of {@link HomogeneousVector}s.
 */
public final class DoubleDescription {
    /** A depth-first search holds some dozens of cones, so this keeps a thread to a few hundred megabytes. */
    public static final int MAX_RAY_ENTRIES = 140_000;

    private static final int NEGATIVE = 0;
    private static final int ZERO = 1;
    private static final int POSITIVE = 2;

    private final Incidence cone;
    private final int dimension;
    private final Meter meter;
    private final int[][] bySign;
    private final int[] counts = new int[3];

    /** The positive and the negative end of each crossed edge. */
    private int[] ends;

    private int crossings;

    /**
     * Cuts a cone.
     *
     * @param dimension d, the cone's own dimension, less that of the lines in it, all of which lie in the cut
     * @param signs the cut's sign on each ray; the side asked for has a ray off the cut
     */
    public DoubleDescription(Incidence cone, int dimension, int[] signs, Meter meter) {
        this.cone = cone;
        this.dimension = dimension;
        this.meter = meter;
        bySign = new int[][] {new int[signs.length], new int[signs.length], new int[signs.length]};
        for (int ray = 0; ray < signs.length; ray++) {
            bySign[signs[ray] + 1][counts[signs[ray] + 1]++] = ray;
        }
        ends = new int[2 * signs.length];
        findEdges();
    }

    /** The number of edges that the cut crosses. */
    public int crossings() {
        return crossings;
    }

    public int positiveEnd(int edge) {
        return ends[2 * edge];
    }

    public int negativeEnd(int edge) {
        return ends[2 * edge + 1];
    }

    /** The number of rays on one side. */
    public int size(boolean positive) {
        return crossings + counts[ZERO] + counts[positive ? POSITIVE : NEGATIVE];
    }

    /** Something for each ray of one side, from the same for the old rays and for the crossed edges. */
    public <T> T[] gather(boolean positive, T[] old, T[] crossed) {
        T[] side = Arrays.copyOf(crossed, size(positive));
        for (int ray = crossings; ray < side.length; ray++) {
            side[ray] = old[origin(positive, ray)];
        }
        return side;
    }

    public Incidence incidence(boolean positive) {
        Incidence side = Incidence.blank(size(positive), cone.cuts() + 1);
        for (int edge = 0; edge < crossings; edge++) {
            side.inherit(edge, cone, positiveEnd(edge), negativeEnd(edge), true);
        }
        for (int ray = crossings; ray < side.rays(); ray++) {
            int old = origin(positive, ray);
            side.inherit(ray, cone, old, old, ray < crossings + counts[ZERO]);
        }
        return side;
    }

    private int origin(boolean positive, int ray) {
        int kept = ray - crossings;
        return kept < counts[ZERO] ? bySign[ZERO][kept] : bySign[positive ? POSITIVE : NEGATIVE][kept - counts[ZERO]];
    }

    private void findEdges() {
        int[] negative = bySign[NEGATIVE];
        int negatives = counts[NEGATIVE];
        for (int i = 0; i < counts[POSITIVE]; i++) {
            int a = bySign[POSITIVE][i];
            meter.spend(2L * negatives * cone.words());
            for (int j = 0; j < negatives; j++) {
                if (cone.common(a, negative[j]) >= dimension - 2 && isAdjacent(a, negative[j])) {
                    if (2 * crossings == ends.length) {
                        ends = Arrays.copyOf(ends, 2 * ends.length);
                    }
                    ends[2 * crossings] = a;
                    ends[2 * crossings++ + 1] = negative[j];
                }
            }
            if (crossings > MAX_RAY_ENTRIES / dimension) {
                throw new TooLarge();
            }
        }
    }

    /** For rays that share d - 2 cuts or more: they span an edge unless a third ray is tight on all of those. */
    private boolean isAdjacent(int a, int b) {
        // A ray with only d - 1 tight cuts has independent ones, so d - 2 of them leave a face of two dimensions.
        if (cone.common(a, a) == dimension - 1 || cone.common(b, b) == dimension - 1) {
            return true;
        }
        meter.spend(cone.rays());
        long[] tight = cone.tight();
        int words = cone.words();
        for (int r = 0; r < cone.rays(); r++) {
            long missing = 0;
            for (int word = 0; word < words; word++) {
                missing |= tight[a * words + word] & tight[b * words + word] & ~tight[r * words + word];
            }
            if (missing == 0 && r != a && r != b) {
                return false;
            }
        }
        return true;
    }
}
