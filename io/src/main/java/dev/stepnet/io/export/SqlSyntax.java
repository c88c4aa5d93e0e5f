package dev.stepnet.io.export;

/**
 * How one dialect spells values and reads columns. A column's type is not known when a model is exported, so each
 * reading must be valid SQL for every type that {@link Description} names. A {@code column} is already quoted.
 */
interface SqlSyntax {
    /** A regular expression for a decimal number in text. Having no backslash, it is the same in every dialect. */
    String DECIMAL = " *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *";

    /** Likewise for an ISO 8601 date, and for the time of day that may follow it. */
    String DATE = "[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])";

    String TIME = "[T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?";
    String OFFSET = "(Z|[-+][0-9]{2}(:?[0-9]{2})?)";

    /** For the header: the engines, and the column types that may hold each kind of input. */
    record Description(String engines, String numbers, String categories, String dates) {}

    Description description();

    default String identifier(String name) {
        return quote(name, "\"");
    }

    /** Names with the same key are one column to the engine. */
    String nameKey(String name);

    default String string(String text) {
        return quote(text, "'");
    }

    /** Text that the engine turns into just this double. */
    default String literal(double value) {
        return Numerics.literal(value);
    }

    default String doubleType() {
        return "DOUBLE PRECISION";
    }

    /** Written between the outer CASE and its WHEN, to stop an engine that would misread the expression. */
    default String engineCheck() {
        return "";
    }

    /** Holds if the column has a number of at most this size. */
    String isNumber(String column, double limit);

    /** The column as a double, where {@link #isNumber} holds. */
    String number(String column);

    /** The column as a value that equals a string only if all their characters are the same. */
    String text(String column);

    /** The column as text to which LOWER and TRIM apply. */
    default String anyText(String column) {
        return "CAST(" + column + " AS VARCHAR)";
    }

    /** As {@link #text}, and a BOOLEAN gives {@code true}, {@code TRUE} or {@code 1}, or their opposites. */
    default String booleanText(String column) {
        return text(column);
    }

    /** Whether the engine itself, given {@link #text}, finds the level {@code '4'} in a numeric column. */
    default boolean convertsLevels() {
        return false;
    }

    /** Holds if the column has a date. The readings below are used only then. */
    String isDate(String column);

    /** The column in UTC, as a value that can be compared with a string such as {@code '2020-03-15'}. */
    String moment(String column);

    /** Whole days since the start of 1970, as a double. */
    String days(String column);

    /** Seconds since the start of 1970, as a double. */
    String seconds(String column);

    static String quote(String text, String mark) {
        return mark + text.replace(mark, mark + mark) + mark;
    }

    /** For engines whose command line drops a carriage return at the end of a line, even within quotes. */
    static String joinedString(String text, String carriageReturn) {
        String quoted = quote(text, "'");
        return text.contains("\r") ? "(" + quoted.replace("\r", "' || " + carriageReturn + " || '") + ")" : quoted;
    }

    /** For engines that read a number without an exponent as a DECIMAL, which has few digits. */
    static String withExponent(double value) {
        String literal = Numerics.literal(value);
        return literal.contains("e") ? literal : literal.replaceFirst("\\.0$", "") + "e0";
    }

    static String lowerAscii(String name) {
        StringBuilder lower = new StringBuilder();
        name.chars().forEach(c -> lower.append((char) (c < 0x80 ? Character.toLowerCase(c) : c)));
        return lower.toString();
    }
}
