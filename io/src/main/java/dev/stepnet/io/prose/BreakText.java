package dev.stepnet.io.prose;

import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.ErrorsRecord;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Says where the breaks of a model with one input may lie. */
public final class BreakText {
    /** Beyond this the regions' rules say enough, unless intervals were asked for. */
    private static final int MOST_LISTED = 12;

    private static final int GAP_PLACES = 3;
    private static final int ERROR_DIGITS = 3;

    private BreakText() {}

    /** Sentences, or none for a model without breaks. */
    public static List<String> lines(SavedModel model) {
        TrainingRecord training = model.training();
        if (training == null || training.options().inputs().size() != 1) {
            return List.of();
        }
        List<BreakGaps.Gap> gaps = training.breaks().gaps();
        BreakGaps.Bootstrap bootstrap = training.breaks().bootstrap();
        ErrorsRecord errors = training.errors();
        boolean knotsHaveErrors = errors != null && errors.knots().stream().anyMatch(Optional::isPresent);
        if (gaps.isEmpty() || (gaps.size() > MOST_LISTED && bootstrap == null && !knotsHaveErrors)) {
            return List.of();
        }
        String input = training.options().inputs().get(0);
        Function<BigDecimal, String> value =
                number -> model.codings().time(input).isPresent()
                        ? model.codings().spelling(input, number)
                        : Numbers.text(number);
        String unit =
                model.codings().time(input).map(scale -> " " + scale.unit()).orElse("");
        List<String> lines = new ArrayList<>();
        for (BreakGaps.Gap gap : gaps) {
            String number = gaps.size() == 1 ? "" : " " + (lines.size() + 1);
            BigDecimal knot = gap.at();
            String place = knot == null
                    ? (number.isEmpty() ? "The break" : "Break" + number) + " may lie anywhere between "
                            + ends(gap.between(), " and ", value)
                    : (number.isEmpty() ? "The knot" : "Knot" + number) + " is at "
                            + value.apply(shortened(knot, gap.between()));
            String interval = gap.interval() == null || bootstrap == null
                    ? ""
                    : "; " + percent(bootstrap.level()) + " interval: " + ends(gap.interval(), " to ", value);
            lines.add(place + interval + "."
                    + (knot == null || errors == null ? "" : error(errors, lines.size(), value, unit)));
        }
        if (bootstrap != null) {
            lines.add("Intervals are from " + bootstrap.replicates() + " bootstrap refits with seed " + bootstrap.seed()
                    + ", and take the rows' errors to be independent.");
        }
        if (knotsHaveErrors) {
            lines.add("A Wald interval takes the knot's estimate to be normal, which needs a clear bend.");
        }
        if (errors != null && errors.profile() != null) {
            lines.add("The last value before the break has the " + percent(errors.level()) + " profile interval "
                    + ends(errors.profile(), " to ", value) + ", which assumes independent rows of one variance.");
        }
        return lines;
    }

    private static String error(ErrorsRecord errors, int index, Function<BigDecimal, String> value, String unit) {
        return errors.knot(index)
                .map(knot -> {
                    int places = ERROR_DIGITS - 1 - Decimals.exponent(knot.error());
                    return " Standard error: " + Numbers.significant(knot.error(), ERROR_DIGITS) + unit + "; "
                            + percent(errors.level())
                            + " Wald interval: "
                            + value.apply(knot.interval().least().setScale(places, RoundingMode.FLOOR))
                            + " to " + value.apply(knot.interval().greatest().setScale(places, RoundingMode.CEILING))
                            + ".";
                })
                .orElse(" The rows on either side give it no standard error.");
    }

    private static String percent(BigDecimal level) {
        return Numbers.text(level.movePointRight(2)) + "%";
    }

    /** A knot to a thousandth of its gap or finer, and to no fewer places than the gap's ends have. */
    private static BigDecimal shortened(BigDecimal knot, TrainingRecord.Range gap) {
        int ofEnds = Math.max(
                gap.least().stripTrailingZeros().scale(),
                gap.greatest().stripTrailingZeros().scale());
        int places =
                Math.max(ofEnds, GAP_PLACES - Decimals.exponent(gap.greatest().subtract(gap.least())));
        return knot.setScale(Math.min(places, knot.scale()), RoundingMode.HALF_EVEN);
    }

    private static String ends(TrainingRecord.Range range, String word, Function<BigDecimal, String> value) {
        return value.apply(range.least()) + word + value.apply(range.greatest());
    }
}
