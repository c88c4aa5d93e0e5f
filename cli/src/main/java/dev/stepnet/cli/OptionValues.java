package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Limits;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads options' values, under the same limits as a table's numbers, and names the option in every refusal. */
final class OptionValues {
    private static final Pattern NAME = Pattern.compile(" *\"((?:[^\"]|\"\")*+)\" *(?=,|$)|[^,]+");

    /** About thirty years: more is as good as never, and would overflow as nanoseconds. */
    private static final BigDecimal LONGEST_SECONDS = BigDecimal.valueOf(1_000_000_000);

    private OptionValues() {}

    static <T> T of(String option, Supplier<T> parser) {
        try {
            return parser.get();
        } catch (BadInputException e) {
            throw new BadInputException(option + ": " + e.getMessage(), e);
        }
    }

    /** Reads {@code digits}, which is the numeric part of the option's whole {@code text}. */
    static BigDecimal number(String option, String text, String digits, Predicate<BigDecimal> valid, String expected) {
        BigDecimal number = of(option, () -> Decimals.parse(digits.strip()));
        if (number == null || !valid.test(number)) {
            throw new BadInputException(option + " must be " + expected + ", not " + Words.quote(text));
        }
        return number;
    }

    static Predicate<BigDecimal> wholeFromOneTo(int most) {
        return wholeBetween(1, most);
    }

    private static Predicate<BigDecimal> wholeBetween(int least, int most) {
        return number -> number.compareTo(BigDecimal.valueOf(number.intValue())) == 0
                && number.intValue() >= least
                && number.intValue() <= most;
    }

    static int whole(String option, String text, int least, int most) {
        return number(option, text, text, wholeBetween(least, most), "a whole number from " + least + " to " + most)
                .intValue();
    }

    static Duration duration(BigDecimal seconds) {
        return Duration.ofNanos(seconds.min(LONGEST_SECONDS).movePointRight(9).longValue());
    }

    static int seed(@Nullable String text) {
        return text == null ? 0 : whole("--seed", text, 0, Integer.MAX_VALUE);
    }

    static List<Integer> layers(String text) {
        if (text.strip().equals("0")) {
            return List.of();
        }
        String[] widths = text.split(",", -1);
        if (widths.length > Limits.depth()) {
            throw new BadInputException("--layers names more than the limit of " + Limits.depth() + " layers");
        }
        String expected = "widths from 1 to " + Limits.width() + ", as in 3,2, or 0 for no hidden layer";
        return Arrays.stream(widths)
                .map(width -> number("--layers", text, width, wholeFromOneTo(Limits.width()), expected))
                .map(BigDecimal::intValue)
                .toList();
    }

    /** Splits lists of column names at commas. A name that holds a comma is quoted, as in a CSV file. */
    static List<String> names(List<String> lists) {
        return lists.stream()
                .flatMap(list -> NAME.matcher(list).results())
                .map(name ->
                        (name.group(1) == null ? name.group() : name.group(1).replace("\"\"", "\"")).strip())
                .filter(name -> !name.isEmpty())
                .toList();
    }
}
