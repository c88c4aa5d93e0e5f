package dev.stepnet.io.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;

/** The database engines that SQL can be written for. */
public enum Dialect {
    STANDARD(new StandardSyntax()),
    SQLITE(new SqliteSyntax()),
    POSTGRESQL(new PostgresqlSyntax()),
    DUCKDB(new DuckdbSyntax()),
    MYSQL(new MysqlSyntax());

    @SuppressWarnings("ImmutableEnumChecker") // No syntax has a field.
    private final SqlSyntax syntax;

    Dialect(SqlSyntax syntax) {
        this.syntax = syntax;
    }

    /** The name that {@code --dialect} takes. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The whole file. Throws {@link dev.stepnet.data.BadInputException} for a model that SQL cannot hold. */
    public byte[] render(Lowered model) {
        return SqlExpression.of(model, syntax).getBytes(UTF_8);
    }
}
