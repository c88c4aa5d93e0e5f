package dev.stepnet.geometry;

import dev.stepnet.work.Meter;

/** Chooses the point to cut a cone by. Any open point is correct; one that halves a long diagonal is fast. */
final class Bisector {
    private static final int SAMPLE = 32;

    private Bisector() {}

    /** Chooses among the allowed points, which are open and at least one. */
    static int choose(Points points, Frame frame, long[] allowed, Meter meter) {
        meter.spend(6L * frame.rays().length * allowed.length + 4L * SAMPLE * points.dimension);
        int a = farthest(frame, allowed, frame.rays().length - 1);
        int b = farthest(frame, allowed, a);
        a = farthest(frame, allowed, b);
        int count = distance(frame, allowed, a, b);
        if (count == 0) {
            return first(frame, allowed);
        }
        Ray one = frame.rays()[a];
        Ray other = frame.rays()[b];
        double scaleOne = 1 / points.whitening.length(one);
        double scaleOther = 1 / points.whitening.length(other);
        int stride = (count + SAMPLE - 1) / SAMPLE;
        int best = -1;
        double bestScore = 0;
        for (int word = 0, skip = 0; word < allowed.length; word++) {
            for (long bits = frame.between(a, b, word) & allowed[word]; bits != 0; bits &= bits - 1) {
                if (skip-- == 0) {
                    skip = stride - 1;
                    int point = frame.numbering()[word << 6 | Long.numberOfTrailingZeros(bits)];
                    // The angle to the nearer end is large when the cut is both central and square.
                    double score = points.whitening.inverseLength(point)
                            * Math.min(
                                    Math.abs(one.value(point)) * scaleOne, Math.abs(other.value(point)) * scaleOther);
                    if (best < 0 || score > bestScore) {
                        best = point;
                        bestScore = score;
                    }
                }
            }
        }
        return best;
    }

    private static int farthest(Frame frame, long[] allowed, int from) {
        int best = from;
        int most = 0;
        for (int r = 0; r < frame.rays().length; r++) {
            int distance = distance(frame, allowed, from, r);
            if (distance > most) {
                most = distance;
                best = r;
            }
        }
        return best;
    }

    private static int distance(Frame frame, long[] allowed, int a, int b) {
        long[] positiveA = frame.positive()[a];
        long[] negativeA = frame.negative()[a];
        long[] positiveB = frame.positive()[b];
        long[] negativeB = frame.negative()[b];
        int count = 0;
        for (int word = 0; word < allowed.length; word++) {
            count += Long.bitCount(
                    ((positiveA[word] & negativeB[word]) | (negativeA[word] & positiveB[word])) & allowed[word]);
        }
        return count;
    }

    private static int first(Frame frame, long[] allowed) {
        int word = 0;
        while (allowed[word] == 0) {
            word++;
        }
        return frame.numbering()[word << 6 | Long.numberOfTrailingZeros(allowed[word])];
    }
}
