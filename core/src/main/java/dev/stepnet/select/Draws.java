package dev.stepnet.select;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;

/** Seeded draws for rows that stand for many occurrences. */
final class Draws {
    /** Up to this many trials for each outcome are drawn one by one. */
    private static final int FEW_TRIALS = 64;

    /** Beyond this mean a Poisson count overflows an int, and its skewness is 3e-5. */
    private static final double LARGE_MEAN = 1e9;

    private final Random random;
    private final UniformRandomProvider provider;

    Draws(long seed) {
        random = new Random(seed);
        provider = random::nextLong;
    }

    /**
     * The successes in so many trials that each fail against odds of {@code oddsAgainst} to 1.
     *
     * <p>A trial is a uniform number that succeeds below some limit. The median of them all has a beta law, and settles
     * the half on one side of it. The library's binomial sampler inverts the distribution, and slows as the trials grow.
     */
    int successes(int trials, double oddsAgainst) {
        int successes = 0;
        int open = trials;
        double inverseChance = 1 + oddsAgainst;
        while (open > FEW_TRIALS) {
            int half = (open + 1) / 2;
            double median = BetaDistribution.of(half, open + 1 - half)
                    .createSampler(provider)
                    .sample();
            if (median * inverseChance < 1) {
                successes += half;
                open -= half;
                inverseChance = (1 - median) / (1 / inverseChance - median);
            } else {
                open = half - 1;
                inverseChance *= median;
            }
        }
        for (int trial = 0; trial < open; trial++) {
            successes += random.nextDouble() * inverseChance < 1 ? 1 : 0;
        }
        return successes;
    }

    double poisson(double mean) {
        if (mean > LARGE_MEAN) {
            return mean + Math.sqrt(mean) * random.nextGaussian();
        }
        return mean > 0 ? PoissonDistribution.of(mean).createSampler(provider).sample() : 0;
    }

    /** Hears that an outcome was drawn so many times. */
    interface Tally {
        void add(int outcome, int times);
    }

    /**
     * Draws with replacement.
     *
     * @param ends for each outcome, the sum of its frequency and of those before it
     */
    void multinomial(int trials, int[] ends, Tally tally) {
        int total = ends[ends.length - 1];
        if (trials < ends.length) {
            for (int trial = 0; trial < trials; trial++) {
                tally.add(outcome(ends), 1);
            }
            return;
        }
        int[] times = new int[ends.length];
        if (trials / ends.length < FEW_TRIALS) {
            for (int trial = 0; trial < trials; trial++) {
                times[outcome(ends)]++;
            }
        } else {
            for (int i = 0, left = trials; left > 0; left -= times[i++]) {
                times[i] = successes(left, (total - ends[i]) / (double) (ends[i] - (i == 0 ? 0 : ends[i - 1])));
            }
        }
        IntStream.range(0, times.length).filter(i -> times[i] > 0).forEach(i -> tally.add(i, times[i]));
    }

    private int outcome(int[] ends) {
        int found = Arrays.binarySearch(ends, random.nextInt(ends[ends.length - 1]) + 1);
        return found >= 0 ? found : -found - 1;
    }
}
