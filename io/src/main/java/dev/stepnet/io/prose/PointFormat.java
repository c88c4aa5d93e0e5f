package dev.stepnet.io.prose;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.AdditiveForm;
import dev.stepnet.io.model.ColumnEffect;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.IntSummaryStatistics;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Rounds all the points of a scorecard to one decimal place, fine enough that the least of them shows. */
final class PointFormat {
    private static final int DIGITS_OF_LARGEST = 3;
    private static final int DIGITS_OF_LEAST = 2;
    private static final int MOST_DIGITS = 7;
    private static final int MOST_PLAIN_PLACES = 12;

    private final int places;

    PointFormat(AdditiveForm form) {
        IntSummaryStatistics exponents = Stream.concat(
                        form.effects().stream().map(ColumnEffect::spread),
                        form.interactions().stream().map(part -> part.term().bias()))
                .filter(points -> points.signum() != 0)
                .mapToInt(PointFormat::exponent)
                .summaryStatistics();
        this.places = exponents.getCount() == 0
                ? DIGITS_OF_LARGEST
                : Math.min(
                        MOST_DIGITS - 1 - exponents.getMax(),
                        Math.max(DIGITS_OF_LARGEST - 1 - exponents.getMax(), DIGITS_OF_LEAST - 1 - exponents.getMin()));
    }

    private static int exponent(BigFraction value) {
        return Decimals.exponent(Fractions.round(value, MathContext.DECIMAL32));
    }

    String points(BigFraction value) {
        return signed(value, places);
    }

    /** With the further places that keep its product with any training value as fine as the points. */
    String slope(ColumnEffect effect) {
        TrainingRecord.Range range = effect.range();
        int least = DIGITS_OF_LARGEST - 1 - exponent(effect.slope());
        return signed(
                effect.slope(),
                range == null
                        ? least + MOST_DIGITS
                        : Math.max(least, places + LawText.wholeDigits(range, effect.origin())));
    }

    private static String signed(BigFraction value, int places) {
        boolean plain = Math.abs(places) <= MOST_PLAIN_PLACES;
        BigDecimal rounded = new BigDecimal(value.getNumerator())
                .divide(
                        new BigDecimal(value.getDenominator()),
                        plain ? Math.max(0, places) : places,
                        RoundingMode.HALF_EVEN);
        return rounded.signum() == 0
                ? "0"
                : (rounded.signum() > 0 ? "+" : "") + (plain ? rounded.toPlainString() : Numbers.text(rounded));
    }
}
