package dev.stepnet.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** PostgreSQL. */
final class PostgresqlSyntax implements SqlSyntax {
    /** Longer names are cut. */
    private static final int NAME_BYTES = 63;

    @Override
    public Description description() {
        return new Description(
                "PostgreSQL 12 or newer",
                "an integer type, NUMERIC, REAL, DOUBLE PRECISION, BOOLEAN, or text that spells a number. The setting"
                        + " extra_float_digits must be above 0, as it is by default",
                "text or an enum, or a numeric type or BOOLEAN if the levels are such values",
                "DATE, TIMESTAMP, TIMESTAMPTZ or ISO 8601 text. Without an offset it is in UTC");
    }

    @Override
    public String nameKey(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        return new String(Arrays.copyOf(bytes, Math.min(bytes.length, NAME_BYTES)), UTF_8);
    }

    /** In a plain string, what a backslash means depends on standard_conforming_strings. */
    @Override
    public String string(String text) {
        return (text.contains("\\") ? "E" : "") + SqlSyntax.quote(text.replace("\\", "\\\\"), "'");
    }

    /** A cast of other text is an error, and only CASE fixes the order of evaluation. */
    @Override
    public String isNumber(String column, double limit) {
        return "CASE WHEN " + text(column) + " ~ '^(" + DECIMAL + "|true|false)$' THEN ABS(" + number(column) + ") <= "
                + literal(limit) + " END";
    }

    /** The text of a REAL is its shortest decimal, which a direct cast would turn from 0.1 into 0.10000000149. */
    @Override
    public String number(String column) {
        return "CASE @ WHEN 'true' THEN 1 WHEN 'false' THEN 0 ELSE CAST(@ AS DOUBLE PRECISION) END"
                .replace("@", "CAST(" + column + " AS TEXT)");
    }

    @Override
    public String text(String column) {
        return "CAST(" + column + " AS TEXT) COLLATE \"C\"";
    }

    @Override
    public String isDate(String column) {
        return isoText(column) + " ~ '^" + DATE + "(" + TIME + OFFSET + "?)? *$'";
    }

    /** Neither branch depends on the session's time zone. */
    @Override
    public String moment(String column) {
        return "CASE WHEN " + isoText(column) + " ~ ':.*[-+Z]' THEN CAST(" + column
                + " AS TIMESTAMPTZ) AT TIME ZONE 'UTC' ELSE CAST(" + column + " AS TIMESTAMP) END";
    }

    @Override
    public String days(String column) {
        return "CAST(CAST(" + moment(column) + " AS DATE) - DATE '1970-01-01' AS DOUBLE PRECISION)";
    }

    @Override
    public String seconds(String column) {
        return "CAST(EXTRACT(EPOCH FROM " + moment(column) + ") AS DOUBLE PRECISION)";
    }

    /** A cast to text would follow the setting DateStyle. */
    private static String isoText(String column) {
        return "(TO_JSON(" + column + ") #>> '{}')";
    }
}
