package dev.stepnet.geometry.cone;

import dev.stepnet.geometry.DoubleDescription;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/** Cuts a frame by an open point: makes the new rays that {@link DoubleDescription} asks for, with their signs. */
final class RayCut {
    /** With {@link DoubleDescription#MAX_RAY_ENTRIES}, this keeps a thread's frames to a few hundred megabytes. */
    private static final long MAX_SIGN_WORDS = 4_000_000;

    private final Points points;
    private final ExtremeRays extremes;
    private final int[] cuts;
    private final int point;
    private final Meter meter;

    private RayCut(Points points, ExtremeRays extremes, int[] cuts, int point, Meter meter) {
        this.points = points;
        this.extremes = extremes;
        this.cuts = cuts;
        this.point = point;
        this.meter = meter;
    }

    /** The frames where the point is silent and where it fires. Their open points are still the parent's. */
    static ExtremeRays[] cut(Points points, ExtremeRays extremes, int[] cuts, int point, Meter meter) {
        return new RayCut(points, extremes, cuts, point, meter).cut();
    }

    private ExtremeRays[] cut() {
        DoubleDescription step = new DoubleDescription(extremes.incidence(), points.dimension, signsOnPoint(), meter);
        int most = Math.max(step.size(false), step.size(true));
        if (most > DoubleDescription.MAX_RAY_ENTRIES / points.dimension
                || (most > 64 && (long) most * extremes.open().length > MAX_SIGN_WORDS)) {
            throw new TooLarge();
        }
        Ray[] rays = new Ray[step.crossings()];
        long[][] positive = new long[rays.length][];
        long[][] negative = new long[rays.length][];
        for (int edge = 0; edge < rays.length; edge++) {
            rays[edge] = cross(step.positiveEnd(edge), step.negativeEnd(edge));
            positive[edge] = new long[extremes.open().length];
            negative[edge] = new long[extremes.open().length];
            sign(rays[edge], step.positiveEnd(edge), step.negativeEnd(edge), positive[edge], negative[edge]);
        }
        ExtremeRays[] sides = new ExtremeRays[2];
        for (int side = 0; side < 2; side++) {
            boolean fires = side == 1;
            sides[side] = new ExtremeRays(
                    step.gather(fires, extremes.rays(), rays),
                    step.incidence(fires),
                    extremes.numbering(),
                    extremes.open(),
                    step.gather(fires, extremes.positive(), positive),
                    step.gather(fires, extremes.negative(), negative));
        }
        return sides;
    }

    private int[] signsOnPoint() {
        int bit = Arrays.binarySearch(extremes.numbering(), point);
        if (bit < 0 || (extremes.open()[bit >>> 6] >>> bit & 1) == 0) {
            throw new IllegalArgumentException("point " + point + " is not open");
        }
        int[] signs = new int[extremes.rays().length];
        for (int r = 0; r < signs.length; r++) {
            signs[r] = (int)
                    ((extremes.positive()[r][bit >>> 6] >>> bit & 1) - (extremes.negative()[r][bit >>> 6] >>> bit & 1));
        }
        return signs;
    }

    /** The ray where the cut meets an edge. It is a positive sum of the edge's ends. */
    private Ray cross(int a, int b) {
        long[] tight = extremes.incidence().tight();
        int words = extremes.incidence().words();
        int[] zeros = new int[extremes.incidence().common(a, b) + 1];
        zeros[0] = point;
        int witness = -1;
        for (int word = 0, size = 1; word < words; word++) {
            long both = tight[a * words + word] & tight[b * words + word];
            long either = tight[a * words + word] ^ tight[b * words + word];
            for (; both != 0; both &= both - 1) {
                zeros[size++] = Cone.point(cuts[word << 6 | Long.numberOfTrailingZeros(both)]);
            }
            if (witness < 0 && either != 0) {
                witness = cuts[word << 6 | Long.numberOfTrailingZeros(either)];
            }
        }
        return Ray.through(points, zeros, witness, meter);
    }

    /** A positive sum has the sign of its terms wherever those do not disagree; only the rest need arithmetic. */
    private void sign(Ray ray, int a, int b, long[] positive, long[] negative) {
        int[] numbering = extremes.numbering();
        double error = ray.error;
        long computed = 0;
        for (int word = 0; word < positive.length; word++) {
            long between = extremes.between(a, b, word);
            long above = (extremes.positive()[a][word] | extremes.positive()[b][word]) & ~between;
            long below = (extremes.negative()[a][word] | extremes.negative()[b][word]) & ~between;
            computed += Long.bitCount(between);
            for (; between != 0; between &= between - 1) {
                int bit = Long.numberOfTrailingZeros(between);
                int other = numbering[word << 6 | bit];
                double value = ray.value(other);
                if (Math.abs(value) <= error) {
                    if (other == point) {
                        continue;
                    }
                    value = ray.exactSignum(other);
                    if (value == 0) {
                        continue;
                    }
                }
                long isNegative = Double.doubleToRawLongBits(value) >>> 63;
                below |= isNegative << bit;
                above |= (isNegative ^ 1) << bit;
            }
            positive[word] = above;
            negative[word] = below;
        }
        meter.spend(3L * positive.length + computed * (2 + points.dimension));
    }
}
