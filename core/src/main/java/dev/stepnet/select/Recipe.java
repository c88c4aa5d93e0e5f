package dev.stepnet.select;

import dev.stepnet.exact.Fractions;
import dev.stepnet.problem.ModelClass;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * One way to fit networks of rising size to any rows. Which columns get slopes, and which one switches, is left to the
 * rows, so that cross-validation scores those choices too.
 *
 * @param ridge for the whole table
 * @param slopes the most slopes in one law
 * @param onlyClear whether only the columns that clearly have a slope get one
 */
public record Recipe(Family family, BigDecimal ridge, int slopes, boolean onlyClear) {
    /** Beyond so many breaks, laws that switch are no longer easy to read. */
    static final int MOST_SWITCHES = 4;

    static final int MOST_RIDGES = 4;

    /** For a mean weight of 1. The ridge is in rows and standard deviations, so it needs no other scale. */
    private static final List<String> RIDGES = List.of("2", "10", "0.4", "50");

    /**
     * The recipes that a selection compares.
     *
     * @param asked its inputs, and its ridge and its limit on a neuron's inputs if it has those
     * @param mostRidges for each form
     */
    static List<Recipe> all(ModelClass asked, BigFraction meanWeight, int maxSize, int mostRidges) {
        BigDecimal unit = Fractions.round(meanWeight, new MathContext(2));
        List<BigDecimal> ridges = asked.names(ModelClass.RIDGE)
                ? List.of(asked.get(ModelClass.RIDGE))
                : RIDGES.stream()
                        .map(ridge -> new BigDecimal(ridge).multiply(unit).stripTrailingZeros())
                        .toList();
        int inputs = asked.inputs().size();
        BigDecimal first = ridges.get(0);
        return Stream.of(
                        new Recipe(Family.STEPS, first, 0, false),
                        new Recipe(Family.LINEAR_STEPS, first, maxSize - 1, true),
                        new Recipe(Family.LINEAR_STEPS, first, maxSize - 1, false),
                        new Recipe(Family.SWITCH, first, Math.max((maxSize - 5) / 3, maxSize >= 5 ? 1 : 0), false),
                        new Recipe(Family.PAIRS, first, 0, false),
                        // One ridge is for many rows, which make clear every slope that matters.
                        mostRidges == 1
                                ? new Recipe(Family.LINEAR_PAIRS, first, maxSize / 3, true)
                                : new Recipe(Family.LINEAR_PAIRS, first, maxSize / 5, false))
                .filter(form -> form.family.maxInputs <= Math.min(asked.maxInputs(), inputs))
                .filter(form -> form.slopes > 0 || !form.family.hasSlopes)
                .flatMap(form -> ridges.stream()
                        .limit(Math.min(mostRidges, form.family.ridges))
                        .map(ridge -> new Recipe(form.family, ridge, form.slopes, form.onlyClear)))
                .toList();
    }

    /** Whether the two differ only in their ridge. */
    boolean hasFormOf(Recipe other) {
        return family == other.family && slopes == other.slopes && onlyClear == other.onlyClear;
    }
}
