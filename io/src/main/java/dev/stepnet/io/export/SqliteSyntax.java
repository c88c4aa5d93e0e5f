package dev.stepnet.io.export;

/** SQLite, whose numbers and dates the standard syntax already reads. */
final class SqliteSyntax extends StandardSyntax {
    @Override
    public Description description() {
        return new Description(
                "SQLite",
                "INTEGER, REAL, NUMERIC, BOOLEAN as 0 and 1, or text that spells a number",
                "text, or a numeric type or BOOLEAN if the levels are such values",
                "ISO 8601 text, in UTC and without an offset");
    }

    /** In double quotes, a name that the table lacks would be read as a string. */
    @Override
    public String identifier(String name) {
        return SqlSyntax.quote(name, "`");
    }

    @Override
    public String nameKey(String name) {
        return SqlSyntax.lowerAscii(name);
    }

    @Override
    public String string(String text) {
        return SqlSyntax.joinedString(text, "CHAR(13)");
    }

    @Override
    public String engineCheck() {
        return "";
    }

    @Override
    public String text(String column) {
        return "CAST(" + column + " AS TEXT) COLLATE BINARY";
    }

    @Override
    public String booleanText(String column) {
        return text(column);
    }

    @Override
    public boolean convertsLevels() {
        return false;
    }
}
