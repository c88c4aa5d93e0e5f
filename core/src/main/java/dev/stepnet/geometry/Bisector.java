package dev.stepnet.geometry;

import dev.stepnet.work.Meter;
import java.util.Arrays;

/** Chooses the point to cut a cone by. Any open point is correct; a fast one leaves few open on both sides. */
final class Bisector {
    private static final int SAMPLE = 64;
    private static final int WORDS = 12;

    /**
     * From this dimension on, lengths mislead: rays crowd into one corner or the open points bunch along one face, and a
     * cut through the geometric middle only shaves the cone. Counting points is dearer but cannot be misled so.
     */
    private static final int COUNT_FROM = 5;

    private final Points points;
    private final Frame frame;
    private final long[] allowed;
    private final Meter meter;

    private Bisector(Points points, Frame frame, long[] allowed, Meter meter) {
        this.points = points;
        this.frame = frame;
        this.allowed = allowed;
        this.meter = meter;
    }

    /** Chooses among the allowed points, which are open and at least one. */
    static int choose(Points points, Frame frame, long[] allowed, Meter meter) {
        Bisector bisector = new Bisector(points, frame, allowed, meter);
        return frame.numbering()[points.dimension < COUNT_FROM ? bisector.byShape() : bisector.byCount()];
    }

    /** A cut across the cone's longest direction and near its middle has a wide spread and a mean near zero. */
    private int byShape() {
        Outline outline = new Outline(points, frame.rays());
        int[] sample = sample(allowed);
        meter.spend((long) outline.cost() * (frame.rays().length + sample.length));
        int best = sample[0];
        double bestScore = Double.NEGATIVE_INFINITY;
        for (int bit : sample) {
            int point = frame.numbering()[bit];
            double score = (outline.spread(point) - Math.abs(outline.mean(point))) * points.whitening.inverseLength(point);
            if (score > bestScore) {
                best = bit;
                bestScore = score;
            }
        }
        return best;
    }

    /**
     * Takes two rays that many points separate, and the middle third of those points in the order in which they cross
     * the diagonal. Of these it takes the one whose two sides keep the fewest points open among their old rays.
     */
    private int byCount() {
        int b = farthest(farthest(frame.rays().length - 1));
        int a = farthest(b);
        long[] between = new long[allowed.length];
        for (int word = 0; word < between.length; word++) {
            between[word] = frame.between(a, b, word) & allowed[word];
        }
        int[] sample = sample(between);
        if (sample.length == 0) {
            return byShape();
        }
        long[] crossings = new long[sample.length];
        for (int i = 0; i < sample.length; i++) {
            int point = frame.numbering()[sample[i]];
            float place = (float) Math.abs(frame.rays()[a].value(point) / frame.rays()[b].value(point));
            crossings[i] = (long) Float.floatToIntBits(place) << 32 | sample[i];
        }
        Arrays.sort(crossings);
        int best = sample[0];
        double least = Double.POSITIVE_INFINITY;
        for (int i = sample.length / 3; i < sample.length - sample.length / 3; i++) {
            int bit = (int) crossings[i];
            double silent = stillOpen(frame.negative(), bit);
            double firing = stillOpen(frame.positive(), bit);
            // The work below a node grows about as the cube of its open points.
            double work = silent * silent * silent + firing * firing * firing;
            if (work < least) {
                best = bit;
                least = work;
            }
        }
        return best;
    }

    /** Counts, in a sample of the words, the points with both signs on the rays that have one sign on a given point. */
    private int stillOpen(long[][] side, int bit) {
        int stride = 1 + allowed.length / WORDS;
        long[] positive = new long[(allowed.length + stride - 1) / stride];
        long[] negative = new long[positive.length];
        for (int r = 0; r < side.length; r++) {
            if ((side[r][bit >>> 6] >>> bit & 1) != 0) {
                long[] above = frame.positive()[r];
                long[] below = frame.negative()[r];
                for (int i = 0, word = 0; i < positive.length; i++, word += stride) {
                    positive[i] |= above[word];
                    negative[i] |= below[word];
                }
            }
        }
        meter.spend(side.length * (4L + positive.length));
        int count = 0;
        for (int i = 0; i < positive.length; i++) {
            count += Long.bitCount(positive[i] & negative[i] & allowed[i * stride]);
        }
        return count;
    }

    private int farthest(int from) {
        meter.spend(2L * frame.rays().length * allowed.length);
        int best = from;
        int most = 0;
        for (int r = 0; r < frame.rays().length; r++) {
            int distance = 0;
            for (int word = 0; word < allowed.length; word++) {
                distance += Long.bitCount(frame.between(from, r, word) & allowed[word]);
            }
            if (distance > most) {
                most = distance;
                best = r;
            }
        }
        return best;
    }

    /** The places of evenly spaced bits of a set. */
    private int[] sample(long[] set) {
        int count = 0;
        for (long word : set) {
            count += Long.bitCount(word);
        }
        meter.spend(set.length + 10L * SAMPLE);
        int stride = Math.max(1, (count + SAMPLE - 1) / SAMPLE);
        int[] sample = new int[(count + stride - 1) / stride];
        for (int word = 0, skip = 0, size = 0; word < set.length; word++) {
            if (skip >= Long.bitCount(set[word])) {
                skip -= Long.bitCount(set[word]);
                continue;
            }
            for (long bits = set[word]; bits != 0; bits &= bits - 1) {
                if (skip-- == 0) {
                    skip = stride - 1;
                    sample[size++] = word << 6 | Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return sample;
    }
}
