package dev.stepnet.io.prose;

import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Says where the breaks of a model with one input may lie. */
public final class BreakText {
    /** Beyond this the regions' rules say enough, unless intervals were asked for. */
    private static final int MOST_LISTED = 12;

    private BreakText() {}

    /** Sentences, or none for a model without breaks. */
    public static List<String> lines(SavedModel model) {
        TrainingRecord training = model.training();
        if (training == null || training.options().inputs().size() != 1) {
            return List.of();
        }
        List<BreakGaps.Gap> gaps = training.breaks().gaps();
        BreakGaps.Bootstrap bootstrap = training.breaks().bootstrap();
        if (gaps.isEmpty() || (gaps.size() > MOST_LISTED && bootstrap == null)) {
            return List.of();
        }
        String input = training.options().inputs().get(0);
        Function<BigDecimal, String> value =
                number -> model.codings().time(input).isPresent()
                        ? model.codings().spelling(input, number)
                        : Numbers.text(number);
        List<String> lines = new ArrayList<>();
        for (BreakGaps.Gap gap : gaps) {
            String subject = gaps.size() == 1 ? "The break" : "Break " + (lines.size() + 1);
            String interval = gap.interval() == null || bootstrap == null
                    ? ""
                    : "; " + Numbers.text(bootstrap.level().movePointRight(2)) + "% interval: "
                            + ends(gap.interval(), " to ", value);
            lines.add(subject + " may lie anywhere between " + ends(gap.between(), " and ", value) + interval + ".");
        }
        if (bootstrap != null) {
            lines.add("Intervals are from " + bootstrap.replicates() + " bootstrap refits with seed " + bootstrap.seed()
                    + ", and take the rows' errors to be independent.");
        }
        return lines;
    }

    private static String ends(TrainingRecord.Range range, String word, Function<BigDecimal, String> value) {
        return value.apply(range.least()) + word + value.apply(range.greatest());
    }
}
