package dev.stepnet.io.coding;

import dev.stepnet.data.Column;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises columns that name the rows rather than measure them. A rule on such a column says nothing of new rows. */
final class Identifiers {
    /** Among fewer rows, all may differ by chance. */
    private static final int ROWS_OF_NAMES = 20;

    private static final int ROWS_OF_A_COUNT = 5;

    /** A subject may have a few rows, as with a repeated visit. */
    private static final int LEAST_PERCENT_DISTINCT = 80;

    /** As in {@code id}, {@code customer_id}, {@code PassengerId}, and pandas' {@code Unnamed: 0}. */
    private static final Pattern ID_NAME = Pattern.compile(
            "(?i:(?:^|\\P{L})(?:id|uid|uuid|guid|identifier|row[ ._]?names?)(?:\\P{L}|$)|^unnamed: \\d+$)|\\p{Ll}I[dD]$");

    /** Names that a measurement might have too, so they count only if no value is repeated. */
    private static final Pattern DOUBTFUL_NAME = Pattern.compile(
            "(?i:(?:^|\\P{L})(?:no|nr|number|key|code)\\.?$|^(?:index|row|obs)$)|\\p{Ll}(?:No|Number|Key|Code)$");

    enum Kind {
        ROW_NUMBERS("row numbers"),
        IDENTIFIERS("identifiers");

        private final String words;

        Kind(String words) {
            this.words = words;
        }

        String words() {
            return words;
        }
    }

    private Identifiers() {}

    /**
     * What a column of numbers is, if it names the rows.
     *
     * @param skipped the rows of the file that {@code values} lacks
     */
    static Optional<Kind> ofNumbers(String name, Column values, BitSet skipped) {
        if (values.size() < ROWS_OF_A_COUNT) {
            return Optional.empty();
        }
        if (countsRows(values, skipped, 0) || countsRows(values, skipped, 1)) {
            return Optional.of(Kind.ROW_NUMBERS);
        }
        boolean named = ID_NAME.matcher(name).find();
        if (!named
                && (values.size() < ROWS_OF_NAMES
                        || !DOUBTFUL_NAME.matcher(name).find())) {
            return Optional.empty();
        }
        long distinct = IntStream.range(0, values.size())
                .mapToObj(row -> values.get(row).stripTrailingZeros())
                .takeWhile(value -> value.scale() <= 0)
                .distinct()
                .count();
        return 100 * distinct >= (long) values.size() * (named ? LEAST_PERCENT_DISTINCT : 100)
                ? Optional.of(Kind.IDENTIFIERS)
                : Optional.empty();
    }

    /** Whether a column of text with this many different values names the rows. */
    static boolean areNames(int distinct, int rows) {
        return distinct == rows && rows >= ROWS_OF_NAMES;
    }

    private static boolean countsRows(Column values, BitSet skipped, int first) {
        int row = -1;
        for (int i = 0; i < values.size(); i++) {
            row = skipped.nextClearBit(row + 1);
            if (values.get(i).compareTo(BigDecimal.valueOf(row + first)) != 0) {
                return false;
            }
        }
        return true;
    }
}
