package dev.stepnet.geometry;

import dev.stepnet.work.Meter;
import java.util.Arrays;

/** One step of the double description method: the rays on either side of a new cut. */
final class DoubleDescription {
    /** With {@link Edges#MAX_RAY_ENTRIES}, this keeps a thread's frames to a few hundred megabytes. */
    private static final long MAX_SIGN_WORDS = 4_000_000;

    private final Points points;
    private final Frame frame;
    private final int[] cuts;
    private final int point;
    private final Meter meter;
    private final long[] tight;
    private final int words;
    private final Edges skeleton;

    private DoubleDescription(Points points, Frame frame, int[] cuts, int point, Meter meter) {
        this.points = points;
        this.frame = frame;
        this.cuts = cuts;
        this.point = point;
        this.meter = meter;
        tight = frame.tight();
        words = frame.words();
        skeleton = new Edges(tight, words, frame.rays().length, points.dimension, meter);
    }

    /** The frames where the point is silent and where it fires. Their open points are still the parent's. */
    static Frame[] cut(Points points, Frame frame, int[] cuts, int point, Meter meter) {
        return new DoubleDescription(points, frame, cuts, point, meter).cut();
    }

    private Frame[] cut() {
        int bit = Arrays.binarySearch(frame.numbering(), point);
        if (bit < 0 || (frame.open()[bit >>> 6] >>> bit & 1) == 0) {
            throw new IllegalArgumentException("point " + point + " is not open");
        }
        int count = frame.rays().length;
        int[][] bySign = new int[3][count]; // negative, positive, zero
        int[] sizes = new int[3];
        for (int r = 0; r < count; r++) {
            boolean positive = (frame.positive()[r][bit >>> 6] >>> bit & 1) != 0;
            int sign = positive ? 1 : (frame.negative()[r][bit >>> 6] >>> bit & 1) != 0 ? 0 : 2;
            bySign[sign][sizes[sign]++] = r;
        }
        int[] edges = skeleton.crossing(bySign[1], sizes[1], bySign[0], sizes[0]);
        int shared = edges.length / 2 + sizes[2];
        Frame[] sides = {allocate(shared + sizes[0]), allocate(shared + sizes[1])};
        for (int e = 0; e < edges.length / 2; e++) {
            cross(edges[2 * e], edges[2 * e + 1], sides[0], e);
        }
        for (int i = 0; i < sizes[2]; i++) {
            copy(frame, bySign[2][i], sides[0], edges.length / 2 + i);
        }
        for (int r = 0; r < shared; r++) {
            sides[0].tight()[r * sides[0].words() + (cuts.length >>> 6)] |= 1L << cuts.length;
            copy(sides[0], r, sides[1], r);
        }
        for (int side = 0; side < 2; side++) {
            for (int i = 0; i < sizes[side]; i++) {
                copy(frame, bySign[side][i], sides[side], shared + i);
            }
        }
        return sides;
    }

    private Frame allocate(int count) {
        if (count > Edges.MAX_RAY_ENTRIES / points.dimension
                || (count > 64 && (long) count * frame.open().length > MAX_SIGN_WORDS)) {
            throw new TooLarge();
        }
        int next = Frame.wordsFor(cuts.length + 1);
        return new Frame(
                new Ray[count],
                new long[count * next],
                next,
                frame.numbering(),
                frame.open(),
                new long[count][],
                new long[count][]);
    }

    private static void copy(Frame from, int ray, Frame into, int slot) {
        into.rays()[slot] = from.rays()[ray];
        into.positive()[slot] = from.positive()[ray];
        into.negative()[slot] = from.negative()[ray];
        for (int word = 0; word < from.words(); word++) {
            into.tight()[slot * into.words() + word] = from.tight()[ray * from.words() + word];
        }
    }

    /** Makes the ray where the cut meets an edge. It is a positive sum of the edge's ends. */
    private void cross(int a, int b, Frame into, int slot) {
        int[] zeros = new int[skeleton.common(a, b) + 1];
        zeros[0] = point;
        int witness = -1;
        for (int word = 0, size = 1; word < words; word++) {
            long both = tight[a * words + word] & tight[b * words + word];
            long either = tight[a * words + word] ^ tight[b * words + word];
            into.tight()[slot * into.words() + word] = both;
            for (; both != 0; both &= both - 1) {
                zeros[size++] = Cone.point(cuts[word << 6 | Long.numberOfTrailingZeros(both)]);
            }
            if (witness < 0 && either != 0) {
                witness = cuts[word << 6 | Long.numberOfTrailingZeros(either)];
            }
        }
        Ray ray = Ray.through(points, zeros, witness, meter);
        into.rays()[slot] = ray;
        into.positive()[slot] = new long[frame.open().length];
        into.negative()[slot] = new long[frame.open().length];
        sign(ray, a, b, into.positive()[slot], into.negative()[slot]);
    }

    /** A positive sum has the sign of its terms wherever those do not disagree; only the rest need arithmetic. */
    private void sign(Ray ray, int a, int b, long[] positive, long[] negative) {
        int[] numbering = frame.numbering();
        double error = ray.error;
        long computed = 0;
        for (int word = 0; word < positive.length; word++) {
            long between = frame.between(a, b, word);
            long above = (frame.positive()[a][word] | frame.positive()[b][word]) & ~between;
            long below = (frame.negative()[a][word] | frame.negative()[b][word]) & ~between;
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
