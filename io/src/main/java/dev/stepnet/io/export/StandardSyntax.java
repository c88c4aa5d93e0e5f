package dev.stepnet.io.export;

/** The SQL that SQLite, PostgreSQL, DuckDB and H2 share. */
class StandardSyntax implements SqlSyntax {
    /** Engines share no date functions, but each casts a date to its ISO text, for which @ stands. */
    private static final String IS_DATE = "@ LIKE '____-__-__%' AND SUBSTR(@, 1, 4) BETWEEN '0001' AND '9999'"
            + " AND SUBSTR(@, 6, 2) BETWEEN '01' AND '12' AND SUBSTR(@, 9, 2) BETWEEN '01' AND '31'"
            + " AND (LENGTH(@) = 10 OR REPLACE(SUBSTR(@, 11), 'T', ' ') LIKE ' __:__%')"
            + " AND RTRIM(SUBSTR(@, 17), '0123456789:.Z') = ''";

    /** The year that starts in March, so that the leap day comes last. */
    private static final String YEAR =
            "(CAST(SUBSTR(@, 1, 4) AS INTEGER) - CASE WHEN SUBSTR(@, 6, 2) < '03' THEN 1 ELSE 0 END)";

    /** The division leaves no remainder, so it does not matter whether an engine's is whole. */
    private static final String DAYS = ("CAST((146097 * # - 100 * (# % 4) + 4 * (# % 100) - # % 400) / 400"
                    + " + CASE CAST(SUBSTR(@, 6, 2) AS INTEGER) WHEN 3 THEN 0 WHEN 4 THEN 31 WHEN 5 THEN 61"
                    + " WHEN 6 THEN 92 WHEN 7 THEN 122 WHEN 8 THEN 153 WHEN 9 THEN 184 WHEN 10 THEN 214"
                    + " WHEN 11 THEN 245 WHEN 12 THEN 275 WHEN 1 THEN 306 ELSE 337 END"
                    + " + CAST(SUBSTR(@, 9, 2) AS INTEGER) - 719469 AS DOUBLE PRECISION)")
            .replace("#", YEAR);

    private static final String SECONDS = "(86400 * " + DAYS + " + 3600 * CAST('0' || SUBSTR(@, 12, 2) AS INTEGER)"
            + " + 60 * CAST('0' || SUBSTR(@, 15, 2) AS INTEGER)"
            + " + CAST('0' || RTRIM(SUBSTR(@, 18), 'Z') AS DOUBLE PRECISION))";

    @Override
    public Description description() {
        return new Description(
                "standard SQL, for SQLite, PostgreSQL, DuckDB and H2. MySQL and MariaDB need their own dialect",
                "an integer type, DECIMAL or DOUBLE PRECISION, and in SQLite also REAL or text. A 4-byte float, which"
                        + " REAL is in the other engines, can fall on the wrong side of a threshold, so export with"
                        + " the dialect of the engine for such a column",
                "text, or a numeric type or BOOLEAN if the levels are such values",
                "DATE, TIMESTAMP or ISO 8601 text, in UTC and without an offset");
    }

    @Override
    public String nameKey(String name) {
        return name;
    }

    /**
     * Only MySQL and MariaDB run such a comment. They take a quoted name for a string unless ANSI_QUOTES is set, and
     * then cannot parse this call.
     */
    @Override
    public String engineCheck() {
        return "/*! WHEN \"LENGTH\"('For MySQL, export with --dialect mysql') = 0 THEN NULL */\n";
    }

    /** The casts make SQLite compare text as the number that it spells, and find any other text out of range. */
    @Override
    public String isNumber(String column, double limit) {
        return column + " BETWEEN " + number(literal(-limit)) + " AND " + number(literal(limit));
    }

    @Override
    public String number(String column) {
        return "CAST(" + column + " AS DOUBLE PRECISION)";
    }

    @Override
    public String text(String column) {
        return column;
    }

    /** H2 keeps the padding of a CHAR in a cast. */
    @Override
    public String booleanText(String column) {
        return fill("RTRIM(@)", column);
    }

    @Override
    public boolean convertsLevels() {
        return true;
    }

    @Override
    public String isDate(String column) {
        return fill(IS_DATE, column);
    }

    @Override
    public String moment(String column) {
        return column;
    }

    @Override
    public String days(String column) {
        return fill(DAYS, column);
    }

    @Override
    public String seconds(String column) {
        return fill(SECONDS, column);
    }

    private static String fill(String template, String column) {
        return template.replace("@", "CAST(" + column + " AS VARCHAR(40))");
    }
}
