package dev.stepnet.geometry.cone;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.work.Meter;

/**
 * Chooses the point to cut a cone by. Any open point is correct; a fast one leaves the cone thick on both sides, in a
 * direction that matters to the other open points.
 *
 * <p>Thickness is the reach of the farthest ray. Averages over the rays mislead: where rays crowd, they draw the next cut
 * there, which adds to the crowd and only shaves the cone.
 */
final class BranchingRule {
    private static final int SAMPLE = 48;

    /** How much the whole table's covariance counts beside that of the open points. */
    private static final double PRIOR = 0.5;

    private BranchingRule() {}

    /** Chooses among an even sample of the allowed points, which are open and at least one. */
    static int choose(Points points, ExtremeRays extremes, long[] allowed, Meter meter) {
        int m = points.dimension;
        int[] sample = sample(allowed);
        meter.spend(allowed.length + (long) sample.length * m * (extremes.rays().length + 3L * m));
        double[][] directions = new double[sample.length][];
        double[] covariance = new double[Cholesky.size(m)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = extremes.numbering()[sample[i]];
            directions[i] = points.whitening.white(sample[i]);
            double inverse = points.whitening.inverseLength(sample[i]);
            Cholesky.addOuter(covariance, 0, directions[i], 0, m, inverse * inverse / sample.length);
        }
        for (int j = 0; j < m; j++) {
            covariance[Cholesky.at(j, j)] += PRIOR / m;
        }
        double[] factor = Cholesky.factorWithRidge(covariance, m, 1e-12);
        int best = sample[0];
        double bestScore = 0;
        for (int i = 0; i < sample.length; i++) {
            Cholesky.forward(factor, m, directions[i]);
            double score =
                    thinnerSide(extremes.rays(), sample[i]) / Math.sqrt(Whitening.dot(directions[i], directions[i]));
            if (score > bestScore) {
                best = sample[i];
                bestScore = score;
            }
        }
        return best;
    }

    private static double thinnerSide(Ray[] rays, int point) {
        double highest = 0;
        double lowest = 0;
        for (Ray ray : rays) {
            double value = ray.value(point) * ray.inverseLength();
            highest = value > highest ? value : highest;
            lowest = value < lowest ? value : lowest;
        }
        return Math.min(highest, -lowest);
    }

    /** The places of evenly spaced bits of a set. */
    private static int[] sample(long[] set) {
        int count = 0;
        for (long word : set) {
            count += Long.bitCount(word);
        }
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
