package dev.stepnet.problem;

import dev.stepnet.exact.Fractions;
import org.apache.commons.numbers.fraction.BigFraction;

/** How near a lower bound must come to an objective for the gap to count as closed: within either amount. */
public record Tolerance(BigFraction relative, BigFraction absolute) {
    public static final Tolerance NONE = new Tolerance(BigFraction.ZERO, BigFraction.ZERO);

    /** For objectives whose least value is found exactly, and only rounded for show. */
    public static final Tolerance FINE = new Tolerance(BigFraction.of(1, 1_000_000_000), BigFraction.ZERO);

    /** For objectives that are minimised by steps in doubles. */
    public static final Tolerance COARSE = new Tolerance(BigFraction.of(1, 1_000_000), BigFraction.ZERO);

    /** The widest gap that counts as closed. */
    public BigFraction slack(BigFraction objective) {
        return Fractions.max(absolute, objective.multiply(relative));
    }

    public boolean isMet(BigFraction objective, BigFraction lower) {
        return objective.subtract(lower).compareTo(slack(objective)) <= 0;
    }

    /** Whether a bound lies further above an objective than rounding can explain, so that one of them is false. */
    public boolean isContradicted(BigFraction objective, BigFraction lower) {
        return lower.subtract(objective).compareTo(relative.multiply(objective).add(absolute)) > 0;
    }

    /**
     * What a search may leave open if the user accepts some relative gap, which may be 0. Half of the tolerance is kept
     * back, which leaves room for rounding the network.
     */
    public Tolerance forSearch(double gap) {
        BigFraction half = relative.divide(2);
        BigFraction asked = Fractions.of(Fractions.shortestDecimal(gap)).subtract(half);
        return new Tolerance(Fractions.max(half, asked), absolute.divide(2));
    }
}
