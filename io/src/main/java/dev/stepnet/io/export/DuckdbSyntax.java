package dev.stepnet.io.export;

/** DuckDB. */
final class DuckdbSyntax implements SqlSyntax {
    @Override
    public Description description() {
        return new Description(
                "DuckDB",
                "an integer type, DECIMAL, FLOAT (REAL), DOUBLE, BOOLEAN, or text that spells a number",
                "text or an ENUM, or a numeric type or BOOLEAN if the levels are such values",
                "DATE, TIMESTAMP, TIMESTAMPTZ or ISO 8601 text. Without an offset it is in UTC");
    }

    @Override
    public String nameKey(String name) {
        return SqlSyntax.lowerAscii(name);
    }

    @Override
    public String string(String text) {
        return SqlSyntax.joinedString(text, "CHR(13)");
    }

    @Override
    public String literal(double value) {
        return SqlSyntax.withExponent(value);
    }

    @Override
    public String isNumber(String column, double limit) {
        return "ABS(" + number(column) + ") <= " + literal(limit);
    }

    /** Only by way of its text does a FLOAT give its shortest decimal, and a long DECIMAL its nearest double. */
    @Override
    public String number(String column) {
        return ("CASE WHEN TYPEOF(@) IN ('DOUBLE', 'BOOLEAN') THEN TRY_CAST(@ AS DOUBLE)"
                        + " ELSE TRY_CAST(CAST(@ AS VARCHAR) AS DOUBLE) END")
                .replace("@", column);
    }

    @Override
    public String text(String column) {
        return "CAST(" + column + " AS VARCHAR) COLLATE \"binary\"";
    }

    @Override
    public String isDate(String column) {
        return "REGEXP_FULL_MATCH(CAST(" + column + " AS VARCHAR), '" + DATE + "(" + TIME + OFFSET + "?)?') AND "
                + moment(column) + " IS NOT NULL";
    }

    /** Neither branch depends on the session's time zone. */
    @Override
    public String moment(String column) {
        return ("CASE WHEN REGEXP_MATCHES(CAST(@ AS VARCHAR), ':.*[-+Z]')"
                        + " THEN MAKE_TIMESTAMP(EPOCH_US(TRY_CAST(@ AS TIMESTAMPTZ))) ELSE TRY_CAST(@ AS TIMESTAMP) END")
                .replace("@", column);
    }

    @Override
    public String days(String column) {
        return "CAST(CAST(" + moment(column) + " AS DATE) - DATE '1970-01-01' AS DOUBLE)";
    }

    @Override
    public String seconds(String column) {
        return "(EPOCH_US(" + moment(column) + ") / 1e6)";
    }
}
