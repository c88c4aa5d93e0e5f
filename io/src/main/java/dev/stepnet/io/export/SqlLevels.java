package dev.stepnet.io.export;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds a category's levels in its column. A database may hold levels such as {@code False} and {@code True} as a
 * BOOLEAN, and levels such as {@code 4} and {@code 6} in any numeric type, where their text is another.
 *
 * @param value the column as it is compared
 * @param spellings the literals that stand for a level
 * @param isReadable holds where the value may be evaluated, or is empty if it always may
 */
record SqlLevels(List<String> levels, String value, Function<String, Stream<String>> spellings, String isReadable) {
    /** The words for false and true that programs write, or read into a BOOLEAN. */
    private static final Map<String, String> TRUE_BY_FALSE =
            Map.of("false", "true", "f", "t", "no", "yes", "n", "y", "off", "on");

    /** Different numbers of so few digits, and of no extreme size, are different doubles. */
    private static final int DOUBLE_DIGITS = 15;

    /** The column is already quoted. */
    static SqlLevels of(SqlSyntax syntax, String column, List<String> levels) {
        if (areBooleans(levels)) {
            return new SqlLevels(
                    levels,
                    syntax.booleanText(column),
                    level -> booleanSpellings(level).map(syntax::string),
                    "");
        }
        if (!syntax.convertsLevels() && areNumbers(levels)) {
            return new SqlLevels(
                    levels,
                    syntax.number(column),
                    level -> Stream.of(syntax.literal(Double.parseDouble(level))),
                    syntax.isNumber(column, NeuronLowering.MAX_INPUT));
        }
        return new SqlLevels(levels, syntax.text(column), level -> Stream.of(syntax.string(level)), "");
    }

    /**
     * For a column with a fill. Whatever is not found counts as missing, so a level must be found in any case and
     * padding, as it is in a table. The level of missing values needs no finding, and would hide what the others are.
     */
    static SqlLevels ofFilled(SqlSyntax syntax, String column, List<String> all) {
        List<String> levels = all.stream()
                .filter(level -> !level.equals(Coding.Category.MISSING))
                .toList();
        if (areNumbers(levels)
                || levels.stream().map(SqlLevels::lower).distinct().count() < levels.size()) {
            return of(syntax, column, levels);
        }
        boolean booleans = areBooleans(levels);
        // Some engines and collations lower only ASCII.
        return new SqlLevels(
                levels,
                syntax.text("LOWER(TRIM(" + syntax.anyText(column) + "))"),
                level -> (booleans ? booleanSpellings(level) : Stream.of(level))
                        .flatMap(text -> Stream.of(lower(text), SqlSyntax.lowerAscii(text)))
                        .map(syntax::string),
                "");
    }

    /** Holds if the column has one of the levels. */
    String isKnown() {
        String known = isAmong(levels);
        return isReadable.isEmpty() ? known : "CASE WHEN " + isReadable + " THEN " + known + " END";
    }

    /** Holds if the column has this level, given that it has one. */
    String is(String level) {
        return levels.contains(level) ? isAmong(List.of(level)) : "1 = 0";
    }

    private String isAmong(List<String> some) {
        List<String> literals = some.stream().flatMap(spellings).distinct().toList();
        return value + (literals.size() == 1 ? " = " + literals.get(0) : " IN (" + String.join(", ", literals) + ")");
    }

    private static boolean areBooleans(List<String> levels) {
        List<String> words = levels.stream().map(SqlLevels::lower).toList();
        return words.size() == 2
                && words.stream().anyMatch(word -> words.contains(TRUE_BY_FALSE.getOrDefault(word, "")));
    }

    private static Stream<String> booleanSpellings(String level) {
        return TRUE_BY_FALSE.containsKey(lower(level))
                ? Stream.of(level, "false", "FALSE", "0")
                : Stream.of(level, "true", "TRUE", "1");
    }

    private static String lower(String level) {
        return level.toLowerCase(Locale.ROOT);
    }

    /** Levels such as 1.1 and 1.10 differ only as text. */
    private static boolean areNumbers(List<String> levels) {
        return levels.stream().allMatch(SqlLevels::isShortNumber)
                && levels.stream()
                                .map(level -> Double.parseDouble(level) + 0.0)
                                .distinct()
                                .count()
                        == levels.size();
    }

    private static boolean isShortNumber(String level) {
        try {
            BigDecimal number = Decimals.parse(level, DOUBLE_DIGITS, Numerics.MAX_EXPONENT);
            return number != null && number.stripTrailingZeros().precision() <= DOUBLE_DIGITS;
        } catch (BadInputException tooLong) {
            return false;
        }
    }
}
