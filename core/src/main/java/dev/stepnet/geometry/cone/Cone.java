package dev.stepnet.geometry.cone;

import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An open, full-dimensional cone of neurons: those on the stated side of each of its cuts. A point is settled when all
 * these neurons agree on it, and open otherwise. Cutting by an open point leaves two such cones, however degenerate
 * the points, and the cones without open points are exactly the separable subsets.
 *
 * <p>Until it has been cut by a basis of the points, a cone has no rays, and its next cut is fixed. A cone's meaning
 * never changes; it may remember its {@link #halves}.
 */
public final class Cone {
    /** The points that one cut settled, in ascending order and coded as cuts, and those of the cuts before. */
    private record Settled(int[] cuts, @Nullable Settled earlier) {}

    /** The two cones on either side of a point, and the work of making them. */
    public record Halves(int point, Cone silent, Cone firing, long work) {
        public Cone side(boolean fires) {
            return fires ? firing : silent;
        }
    }

    final Orthants orthants;
    final int[] cuts;
    final @Nullable ExtremeRays extremes;
    private final Settled settled;
    private final int openCount;
    volatile @Nullable Halves remembered;

    private Cone(Orthants orthants, int[] cuts, @Nullable ExtremeRays extremes, Settled settled, int openCount) {
        this.orthants = orthants;
        this.cuts = cuts;
        this.extremes = extremes;
        this.settled = settled;
        this.openCount = openCount;
    }

    /** The cone of all neurons. */
    public static Cone whole(Points points, Meter meter) {
        return new Cone(new Orthants(points, meter), new int[0], null, new Settled(new int[0], null), points.size);
    }

    /** Codes a point with a side. */
    public static int cut(int point, boolean fires) {
        return point << 1 | (fires ? 1 : 0);
    }

    public static int point(int cut) {
        return cut >>> 1;
    }

    public static boolean fires(int cut) {
        return (cut & 1) != 0;
    }

    public Points points() {
        return orthants.points;
    }

    public int openCount() {
        return openCount;
    }

    public boolean isWhole() {
        return cuts.length == 0;
    }

    public boolean hasRays() {
        return extremes != null;
    }

    /** The points that the last cut settled, in ascending order and coded as cuts. Not to be changed. */
    public int[] newlySettled() {
        return settled.cuts;
    }

    /** For each settled point, ors {@code firing} or {@code silent} into its entry. */
    public void markSettled(int[] marks, int firing, int silent) {
        for (Settled step = settled; step != null; step = step.earlier) {
            for (int cut : step.cuts) {
                marks[point(cut)] |= fires(cut) ? firing : silent;
            }
        }
    }

    public long bytes() {
        return 200 + 4L * (cuts.length + settled.cuts.length) + (extremes == null ? 0 : extremes.bytes());
    }

    /** Cuts the cone about in half. The choice of point depends on the cone alone. */
    public Halves halves(Meter meter) {
        Halves known = remembered;
        if (known != null) {
            return known;
        }
        long before = meter.used();
        int point = extremes == null
                ? points().basis[cuts.length]
                : BranchingRule.choose(points(), extremes, extremes.open(), meter);
        return split(point, before, meter);
    }

    /** Cuts a cone that has rays about in half, by one of some open points, given in ascending order. */
    public Halves halvesAmong(int[] candidates, int count, Meter meter) {
        ExtremeRays rays = Objects.requireNonNull(extremes);
        long before = meter.used();
        long[] allowed = new long[rays.open().length];
        for (int i = 0, bit = 0; i < count; i++) {
            bit = Arrays.binarySearch(rays.numbering(), bit, rays.numbering().length, candidates[i]);
            allowed[bit >>> 6] |= 1L << bit;
        }
        return split(BranchingRule.choose(points(), rays, allowed, meter), before, meter);
    }

    /** Cuts by a given open point, which in a cone without rays must be the one that {@link #halves} takes. */
    public Halves halvesAt(int point, Meter meter) {
        return split(point, meter.used(), meter);
    }

    private Halves split(int point, long before, Meter meter) {
        Cone[] sides = new Cone[2];
        ExtremeRays[] halves =
                extremes == null ? null : RayCut.cut(points(), compact(extremes, meter), cuts, point, meter);
        for (int side = 0; side < 2; side++) {
            int[] path = Arrays.copyOf(cuts, cuts.length + 1);
            path[cuts.length] = cut(point, side == 1);
            if (halves != null) {
                sides[side] = settle(path, halves[side], meter);
            } else if (path.length == points().dimension) {
                sides[side] = settle(path, orthants.extremes(path), meter);
            } else {
                Settled one = new Settled(new int[] {path[cuts.length]}, settled);
                sides[side] = new Cone(orthants, path, null, one, openCount - 1);
            }
        }
        return new Halves(point, sides[0], sides[1], meter.used() - before);
    }

    private ExtremeRays compact(ExtremeRays rays, Meter meter) {
        if (rays.open().length == 1 || 3L * openCount > rays.numbering().length) {
            return rays;
        }
        meter.spend(2L * openCount * rays.rays().length);
        return rays.renumbered(openCount);
    }

    /** A point is settled when no two rays have opposite signs on it. As the cone is full, some sign is not zero. */
    private Cone settle(int[] path, ExtremeRays rays, Meter meter) {
        long[] before = rays.open();
        long[] somePositive = new long[before.length];
        long[] open = new long[before.length];
        meter.spend(100 + 2L * before.length * rays.rays().length);
        for (int r = 0; r < rays.rays().length; r++) {
            long[] positive = rays.positive()[r];
            long[] negative = rays.negative()[r];
            for (int word = 0; word < before.length; word++) {
                somePositive[word] |= positive[word];
                open[word] |= negative[word];
            }
        }
        int left = 0;
        for (int word = 0; word < before.length; word++) {
            open[word] &= somePositive[word] & before[word];
            left += Long.bitCount(open[word]);
        }
        int[] fresh = new int[openCount - left];
        for (int word = 0, i = 0; word < before.length; word++) {
            for (long bits = before[word] & ~open[word]; bits != 0; bits &= bits - 1) {
                int bit = Long.numberOfTrailingZeros(bits);
                fresh[i++] = rays.numbering()[word << 6 | bit] << 1 | (int) (somePositive[word] >>> bit & 1);
            }
        }
        ExtremeRays next = new ExtremeRays(
                rays.rays(), rays.incidence(), rays.numbering(), open, rays.positive(), rays.negative());
        return new Cone(orthants, path, next, new Settled(fresh, settled), left);
    }

    /** A neuron inside the cone, on the columns that the points were made from: a positive sum of all its rays. */
    public BigInteger[] neuron(Meter meter) {
        if (extremes == null) {
            return halves(meter.uncounted()).silent.neuron(meter);
        }
        int largest =
                Arrays.stream(extremes.rays()).mapToInt(Ray::magnitude).max().orElseThrow();
        BigInteger[] sum = new BigInteger[points().dimension];
        Arrays.fill(sum, BigInteger.ZERO);
        for (Ray ray : extremes.rays()) {
            meter.spend((long) Meter.BIG * sum.length * sum.length * sum.length);
            BigInteger[] exact = ray.exact();
            Arrays.setAll(sum, j -> sum[j].add(exact[j].shiftLeft(largest - ray.magnitude())));
        }
        return points().lift(sum);
    }
}
