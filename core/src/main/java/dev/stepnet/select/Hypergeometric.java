package dev.stepnet.select;

import java.util.random.RandomGenerator;

/**
 * Draws without replacement. It walks outwards from the mode by the ratios of neighbouring probabilities, so a draw takes
 * a few standard deviations' steps, where inverting a library's distribution would sum from the end of the range.
 */
final class Hypergeometric {
    /** Outcomes this much less likely than the mode are beyond what a random double can pick. */
    private static final double NEGLIGIBLE = 0x1p-70;

    private final long marked;
    private final long others;
    private final long draws;

    private Hypergeometric(long marked, long others, long draws) {
        this.marked = marked;
        this.others = others;
        this.draws = draws;
    }

    /** How many of the draws are marked. */
    static int draw(int marked, int others, int draws, RandomGenerator random) {
        Hypergeometric urn = new Hypergeometric(marked, others, draws);
        long least = (draws + 1L) * (marked + 1L) / (marked + 2L + others);
        double mass = 1;
        while (mass > NEGLIGIBLE && least > Math.max(0, draws - others)) {
            mass /= urn.ratio(--least);
        }
        double total = 0;
        long last = least;
        for (double next = mass; next >= Math.min(mass, NEGLIGIBLE); next *= urn.ratio(last++)) {
            total += next;
        }
        long outcome = least;
        for (double left = total * random.nextDouble() - mass; left >= 0 && outcome + 1 < last; left -= mass) {
            mass *= urn.ratio(outcome++);
        }
        return (int) outcome;
    }

    /** The probability of one more marked draw, over that of so many. It is 0 at the top of the range. */
    private double ratio(long outcome) {
        return (double) (marked - outcome) * (draws - outcome) / ((outcome + 1.0) * (others - draws + outcome + 1));
    }
}
