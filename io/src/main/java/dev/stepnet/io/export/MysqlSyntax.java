package dev.stepnet.io.export;

import java.util.Locale;
import java.util.regex.Pattern;

/** MySQL and MariaDB, whatever their sql_mode says of quotes and backslashes. */
final class MysqlSyntax implements SqlSyntax {
    /** What a backslash means depends on sql_mode, and the command-line clients drop a carriage return. */
    private static final Pattern UNSAFE = Pattern.compile("[\\\\\r]");

    /**
     * The column @ as a double. Other types equal their own text, but that of a FLOAT has only 6 digits. So it is
     * rounded to more and more digits, until they give the same FLOAT.
     */
    private static final String NUMBER =
            "CASE @ + 0e0 WHEN # THEN # WHEN CAST(# AS FLOAT) THEN #".replace("#", "CONCAT(@) + 0e0")
                    + " WHEN CAST(# AS FLOAT) THEN #".replace("#", rounded(7))
                    + " WHEN CAST(# AS FLOAT) THEN #".replace("#", rounded(8))
                    + " ELSE " + rounded(9) + " END";

    private static String rounded(int digits) {
        return "ROUND(@ + 0e0, " + (digits - 1) + " - FLOOR(LOG10(ABS(@))))";
    }

    @Override
    public Description description() {
        return new Description(
                "MySQL 8.0.17 or MariaDB 10.5, or newer, on a connection in utf8mb4",
                "an integer type, DECIMAL, FLOAT, DOUBLE, BOOLEAN, or text that spells a number",
                "text in any collation or an ENUM, or a numeric type or BOOLEAN if the levels are such values",
                "DATE, DATETIME, TIMESTAMP or ISO 8601 text, in UTC and without an offset. A TIMESTAMP is read in"
                        + " the time_zone of the session");
    }

    @Override
    public String identifier(String name) {
        return SqlSyntax.quote(name, "`");
    }

    @Override
    public String nameKey(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public String string(String text) {
        String quoted = SqlSyntax.quote(text, "'");
        String spliced = UNSAFE.matcher(quoted)
                .replaceAll(unsafe -> "', CHAR(" + unsafe.group().codePointAt(0) + " USING ascii), '");
        return spliced.equals(quoted) ? quoted : "CONCAT(" + spliced + ")";
    }

    @Override
    public String literal(double value) {
        return SqlSyntax.withExponent(value);
    }

    @Override
    public String doubleType() {
        return "DOUBLE";
    }

    /** Any text would be converted to a number, with a warning at most. */
    @Override
    public String isNumber(String column, double limit) {
        return "CASE WHEN CAST(" + column + " AS CHAR) REGEXP '^" + DECIMAL + "$' THEN ABS(" + column + " + 0e0) <= "
                + literal(limit) + " END";
    }

    @Override
    public String number(String column) {
        return NUMBER.replace("@", column);
    }

    /** Most collations ignore case and accents, and even utf8mb4_bin ignores trailing spaces. */
    @Override
    public String text(String column) {
        return "CAST(CONVERT(" + column + " USING utf8mb4) AS BINARY)";
    }

    @Override
    public String anyText(String column) {
        return "CONVERT(" + column + " USING utf8mb4)";
    }

    @Override
    public String isDate(String column) {
        return "CASE WHEN CAST(" + column + " AS CHAR) REGEXP '^" + DATE + "(" + TIME + "Z?)?$' THEN " + days(column)
                + " IS NOT NULL END";
    }

    @Override
    public String moment(String column) {
        return "CAST(REPLACE(" + column + ", 'Z', '') AS DATETIME(6))";
    }

    @Override
    public String days(String column) {
        return "(DATEDIFF(" + moment(column) + ", '1970-01-01') + 0e0)";
    }

    @Override
    public String seconds(String column) {
        return "(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', " + moment(column) + ") / 1e6)";
    }
}
