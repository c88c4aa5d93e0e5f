package dev.stepnet.select;

import dev.stepnet.exact.Fractions;
import dev.stepnet.problem.ModelClass;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * One way to fit networks of rising size to any rows. Which columns get slopes, and which one switches, is left to the
 * rows, so that cross-validation scores those choices too.
 *
 * @param ridge for the whole table
 * @param slopes the most slopes in one law
 */
public record Recipe(Family family, BigDecimal ridge, int slopes) {
    /** Beyond so many breaks, laws that switch are no longer easy to read. */
    static final int MOST_SWITCHES = 4;

    /** For a mean weight of 1. The ridge is in rows and standard deviations, so it needs no other scale. */
    private static final List<String> RIDGES = List.of("2", "10", "0.4", "50");

    /**
     * The recipes that a selection compares.
     *
     * @param asked its inputs, and its ridge and its limit on a neuron's inputs if it has those
     */
    static List<Recipe> all(ModelClass asked, BigFraction meanWeight, int maxSize) {
        BigDecimal unit = Fractions.round(meanWeight, new MathContext(2));
        List<BigDecimal> ridges = asked.uses(ModelClass.RIDGE)
                ? List.of(asked.get(ModelClass.RIDGE))
                : RIDGES.stream()
                        .map(ridge -> new BigDecimal(ridge).multiply(unit).stripTrailingZeros())
                        .toList();
        int inputs = asked.inputs().size();
        List<Recipe> recipes = new ArrayList<>();
        for (Family family : Family.values()) {
            if (family.maxInputs <= Math.min(asked.maxInputs(), inputs)) {
                for (int slopes : slopeCounts(family, inputs, maxSize)) {
                    ridges.stream().limit(family.ridges).forEach(ridge -> recipes.add(new Recipe(family, ridge, slopes)));
                }
            }
        }
        return recipes;
    }

    /** A base takes as many slopes as there is room for, or leaves most of the room to steps. */
    private static int[] slopeCounts(Family family, int inputs, int maxSize) {
        IntStream counts = switch (family) {
            case STEPS, PAIRS -> IntStream.of(0);
            case LINEAR_STEPS -> 2 * inputs > maxSize ? IntStream.of(maxSize - 1, maxSize / 5) : IntStream.of(inputs);
            case LINEAR_PAIRS -> IntStream.of(maxSize / 5);
            case SWITCH -> IntStream.of(Math.max((maxSize - 5) / 3, maxSize >= 5 ? 1 : 0));
        };
        return counts.map(count -> Math.min(count, inputs))
                .filter(count -> count > 0 || !family.hasSlopes)
                .distinct()
                .toArray();
    }

    /** Whether the two differ only in their ridge. */
    boolean hasFormOf(Recipe other) {
        return family == other.family && slopes == other.slopes;
    }
}
