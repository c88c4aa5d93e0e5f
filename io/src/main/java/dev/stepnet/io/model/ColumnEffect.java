package dev.stepnet.io.model;

import dev.stepnet.exact.Fractions;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What one column adds to a network's output by itself: the points of the band that holds its value, plus the slope
 * times the value's distance from the origin.
 *
 * @param input the network's input with the column's number or date, or {@link #NO_INPUT}
 * @param bands from left to right, or in the order of their first levels; neighbours differ in their points
 * @param origin 0, or for dates the start of the first day in training
 * @param range the column's values in training, if the model records them
 * @param missing all that the column adds where it is missing; null if such a row gets no prediction
 */
public record ColumnEffect(
        String column,
        int input,
        List<Band> bands,
        BigFraction slope,
        BigDecimal origin,
        TrainingRecord.@Nullable Range range,
        @Nullable BigFraction missing) {
    public static final int NO_INPUT = -1;

    /** The end of a band. An open one is not part of it. */
    public record End(BigFraction at, boolean open) {}

    /** The numbers between two ends, of which an absent one is infinite; or some levels of a category. */
    public record Band(@Nullable End lower, @Nullable End upper, List<String> levels, BigFraction points) {}

    public boolean isCategory() {
        return !bands.get(0).levels().isEmpty();
    }

    public boolean hasSlope() {
        return slope.signum() != 0;
    }

    /** The difference between the most and the least that the column adds, within its training range. */
    public BigFraction spread() {
        Stream<BigFraction> values = bands.stream().flatMap(this::extremes);
        List<BigFraction> sorted = Stream.concat(values, Stream.ofNullable(missing))
                .sorted((a, b) -> a.subtract(b).signum())
                .toList();
        return sorted.get(sorted.size() - 1).subtract(sorted.get(0));
    }

    private Stream<BigFraction> extremes(Band band) {
        if (!hasSlope() || range == null) {
            return Stream.of(band.points());
        }
        return Stream.of(
                        band.lower() == null
                                ? Fractions.of(range.least())
                                : band.lower().at(),
                        band.upper() == null
                                ? Fractions.of(range.greatest())
                                : band.upper().at())
                .map(value -> points(band, value));
    }

    /** All that the column adds at a value in this band. */
    public BigFraction points(Band band, BigFraction value) {
        return band.points().add(slope.multiply(value.subtract(Fractions.of(origin))));
    }
}
