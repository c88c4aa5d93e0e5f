package dev.stepnet.io;

import static dev.stepnet.io.Sketches.affine;
import static dev.stepnet.io.Sketches.layer;
import static dev.stepnet.io.Sketches.levelIndex;
import static dev.stepnet.io.Sketches.row;
import static dev.stepnet.io.Sketches.showing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.network.Network;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The column types, collations and settings of each engine. The one column is called c. */
class SqlDialectsTest {
    private static final List<String> C = List.of("c");
    private static final Network IDENTITY = Network.of(C, List.of(), affine("1 0"), List.of(), List.of());
    private static final SavedModel NUMBER = new SavedModel(IDENTITY, null);

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @EnumSource(names = {"SQLITE", "POSTGRESQL", "DUCKDB", "MARIADB"})
    @interface InEachDialect {}

    @TempDir
    Path folder;

    private Engine.Job job(SavedModel model) {
        return new Engine.Job(model, List.of(), folder);
    }

    private static SavedModel timed(Network network, TimeScale scale) {
        return new SavedModel(network, new Codings(Map.of("c", scale), Map.of()), null);
    }

    /** The values are SQL. */
    private static String column(String type, String... values) {
        return "CREATE TABLE t (c " + type + "); INSERT INTO t VALUES "
                + Arrays.stream(values).collect(Collectors.joining("), (", "(", ");"));
    }

    private List<Object> run(Engine engine, SavedModel model, String type, String... values) throws Exception {
        return engine.run(job(model), column(type, values));
    }

    private List<Object> standard(Database database, SavedModel model, String script) throws Exception {
        return job(model).results(database.select(folder, script, job(model).sql(SqlDialect.STANDARD), false));
    }

    @InEachDialect
    void aFourByteFloatStandsForItsShortestDecimal(Engine engine) throws Exception {
        List<String> values = new ArrayList<>(
                List.of("0", "0.1", "-0.7", "12345.67", "1000", "0.001", "0.12345679", "16777216", "1e-10"));
        Random random = new Random(3);
        for (int i = 0; i < 300; i++) {
            values.add(BigDecimal.valueOf(random.nextInt(19_999_999) - 9_999_999, random.nextInt(8))
                    .toPlainString());
        }
        String type = engine == Engine.MARIADB ? "FLOAT" : "REAL";
        assertEquals(
                values.stream().map(Double::valueOf).toList(),
                run(
                        engine,
                        NUMBER,
                        type,
                        values.stream().map(value -> "'" + value + "'").toArray(String[]::new)));
        SavedModel walls = new SavedModel(showing(C, List.of(layer("1 -0.1", "-1 0.7"))), null);
        assertEquals(row(2.0, 1.0, 3.0), run(engine, walls, type, "0.1", "0.7", "0.1000001"));
    }

    @InEachDialect
    void numbersMayHaveAnyNumericTypeOrBeBoolean(Engine engine) throws Exception {
        assertEquals(row(1.0, 0.0, null), run(engine, NUMBER, "BOOLEAN", "TRUE", "FALSE", "NULL"));
        assertEquals(row(-9e18, 0.0), run(engine, NUMBER, "BIGINT", "-9000000000000000000", "0"));
        assertEquals(
                row(0.1, -18.7, 1234567.891), run(engine, NUMBER, "DECIMAL(38, 25)", "0.1", "-18.7", "1234567.891"));
    }

    @ParameterizedTest
    @EnumSource(names = {"STANDARD_IN_SQLITE", "SQLITE", "POSTGRESQL", "DUCKDB", "MARIADB"})
    void levelsForFalseAndTrueMayBeBoolean(Engine engine) throws Exception {
        for (String pair : List.of("False True", "FALSE TRUE", "f t", "No Yes", "0 1")) {
            String[] levels = pair.split(" ", -1);
            SavedModel model = levelIndex(List.of(levels));
            assertEquals(row(1.0, 0.0, null), run(engine, model, "BOOLEAN", "TRUE", "FALSE", "NULL"), pair);
            assertEquals(
                    row(0.0, 1.0, null),
                    run(engine, model, "VARCHAR(9)", "'" + levels[0] + "'", "'" + levels[1] + "'", "'maybe'"),
                    pair);
        }
    }

    @InEachDialect
    void levelsThatAreNumbersMayHaveAnyNumericType(Engine engine) throws Exception {
        SavedModel model = levelIndex(List.of("0", "4.0", "06"));
        for (String type : List.of("INTEGER", "DECIMAL(5, 2)", "FLOAT", "DOUBLE PRECISION")) {
            assertEquals(row(0.0, 1.0, 2.0, null), run(engine, model, type, "0", "4", "6", "5"), type);
        }
        assertEquals(row(1.0, 2.0, null, null), run(engine, model, "TEXT", "'4'", "'06'", "'none'", "'4x'"));
        assertEquals(row(1.0, null), run(engine, levelIndex(List.of("1.1", "1.10")), "TEXT", "'1.10'", "'1.100'"));
        SavedModel keys = levelIndex(List.of("1", "9007199254740992"));
        assertEquals(row(1.0, null), run(engine, keys, "BIGINT", "9007199254740992", "9007199254740993"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SQLITE     | TEXT COLLATE NOCASE                      | ""
            SQLITE     | TEXT COLLATE RTRIM                       | ""
            DUCKDB     | VARCHAR COLLATE NOCASE.NOACCENT          | ""
            DUCKDB     | VARCHAR                                  | SET default_collation = 'nocase';
            POSTGRESQL | TEXT COLLATE loose                       | CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false);
            POSTGRESQL | kind                                     | CREATE TYPE kind AS ENUM ('aa', 'Aa', 'äa', 'AA', 'aa ');
            MARIADB    | VARCHAR(9) COLLATE utf8mb4_general_ci    | ""
            MARIADB    | VARCHAR(9) COLLATE utf8mb4_bin           | ""
            MARIADB    | VARCHAR(9) CHARACTER SET latin1          | SET collation_connection = utf8mb4_unicode_ci;
            """)
    void levelsAreExactInEveryCollation(Engine engine, String type, String setUp) throws Exception {
        assertEquals(
                row(0.0, 1.0, 2.0, null, null),
                engine.run(
                        job(levelIndex(List.of("aa", "Aa", "äa"))),
                        setUp + column(type, "'aa'", "'Aa'", "'äa'", "'AA'", "'aa '")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRESQL | SET standard_conforming_strings = off;
            MARIADB    | SET sql_mode = '';
            MARIADB    | SET sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES';
            """)
    void backslashesStayTextUnderEverySetting(Engine engine, String setting) throws Exception {
        List<String> texts = List.of("a\\", "\\'; \\n\"é");
        Codings codings = new Codings(Map.of(), Map.of("c", texts));
        Network network = Network.of(codings.inputs(List.of("c")), List.of(), affine("1 0"), List.of(), texts);
        String table = engine.database.table(C, List.of(row(texts.get(0)), row(texts.get(1))));
        assertEquals(texts, engine.run(job(new SavedModel(network, codings, null)), table + setting + "\n"));
    }

    @InEachDialect
    void aLabelKeepsItsLineEndsAndSpaces(Engine engine) throws Exception {
        List<String> labels = List.of("a\r\nb ", "\r");
        SavedModel model = new SavedModel(Network.of(C, List.of(), affine("1 0"), List.of(), labels), null);
        assertEquals(labels, run(engine, model, "INT", "0", "1"));
    }

    @InEachDialect
    void datesMayHaveTheEnginesOwnTypes(Engine engine) throws Exception {
        String timestamp = engine == Engine.MARIADB ? "DATETIME(6)" : "TIMESTAMP";
        String[] moments = {"'1969-12-31 23:59:59.75'", "'1970-01-02 00:01:01'", "NULL"};
        SavedModel wall = timed(showing(C, List.of(layer("1 -0.5", "-1 0"))), TimeScale.DAYS);
        assertEquals(row(-0.25, 86461.0, null), run(engine, timed(IDENTITY, TimeScale.SECONDS), timestamp, moments));
        assertEquals(row(-1.0, 1.0, null), run(engine, timed(IDENTITY, TimeScale.DAYS), timestamp, moments));
        assertEquals(row(2.0, 1.0, null), run(engine, wall, timestamp, moments));
        assertEquals(row(0.0, 1.0), run(engine, wall, "DATE", "'1970-01-01'", "'1970-01-02'"));
        assertEquals(row(86400.0), run(engine, timed(IDENTITY, TimeScale.SECONDS), "DATE", "'1970-01-02'"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            POSTGRESQL | SET TimeZone = 'Asia/Tokyo'; SET DateStyle = 'German';
            DUCKDB     | SET TimeZone = 'Asia/Tokyo';
            """)
    void anOffsetCountsAndTheSessionsZoneDoesNot(Engine engine, String settings) throws Exception {
        Engine.Job seconds = job(timed(IDENTITY, TimeScale.SECONDS));
        Engine.Job wall = job(timed(showing(C, List.of(layer("1 -0.5"))), TimeScale.DAYS));
        for (String type : List.of("TIMESTAMPTZ", "TEXT")) {
            String table = settings + column(type, "'1970-01-02 00:00:00+01:00'", "'1970-01-02T00:00:00Z'");
            assertEquals(row(82800.0, 86400.0), engine.run(seconds, table), type);
            assertEquals(row(0.0, 1.0), engine.run(wall, table), type);
        }
        for (String type : List.of("DATE", "TIMESTAMP", "TEXT")) {
            assertEquals(row(86400.0), engine.run(seconds, settings + column(type, "'1970-01-02'")), type);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"STANDARD_IN_SQLITE", "SQLITE", "MARIADB"})
    void elsewhereAnOffsetGivesNull(Engine engine) throws Exception {
        assertEquals(
                row((Object) null),
                run(engine, timed(IDENTITY, TimeScale.SECONDS), "TEXT", "'2020-03-15 12:00:00+01:00'"));
    }

    @InEachDialect
    void aColumnThatTheTableLacksIsAnError(Engine engine) throws Exception {
        assertEquals(row(1.0), run(engine, NUMBER, "INT", "1"));
        SavedModel other = new SavedModel(showing(List.of("absent"), List.of(layer("1 0"))), null);
        String error = assertThrows(AssertionError.class, () -> run(engine, other, "INT", "1"))
                .getMessage();
        assertTrue(error.contains("absent"), error);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "DUCKDB"})
    void theStandardDialectRunsIn(Database database) throws Exception {
        SavedModel wall = new SavedModel(showing(C, List.of(layer("1 -0.1"))), null);
        assertEquals(row(0.0, 1.0), standard(database, wall, column("DOUBLE PRECISION", "0.1", "0.2")));
        assertEquals(row(1.0), standard(database, levelIndex(List.of("no", "yes")), column("BOOLEAN", "TRUE")));
        assertEquals(row(1.0), standard(database, levelIndex(List.of("4", "6")), column("INT", "6")));
        assertEquals(row(1.0), standard(database, timed(IDENTITY, TimeScale.DAYS), column("DATE", "'1970-01-02'")));
    }

    @Test
    void theStandardDialectStopsMysqlFromReadingNamesAsStrings() throws Exception {
        String error = "For MySQL, export with --dialect mysql') = 0 THEN NULL */";
        assertEquals(row(1.0), run(Engine.MARIADB, NUMBER, "INT", "1"));
        String message = assertThrows(
                        AssertionError.class, () -> standard(Database.MARIADB, NUMBER, column("INT", "1")))
                .getMessage();
        assertTrue(message.contains("near '('" + error), message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SQLITE", "DUCKDB", "MYSQL", "POSTGRESQL"})
    void refusesNamesThatTheEngineTakesForOne(SqlDialect dialect) {
        String start = dialect == SqlDialect.POSTGRESQL ? "x".repeat(63) : "";
        SavedModel model = new SavedModel(showing(List.of(start + "b", start + "B"), List.of(layer("1 1 0"))), null);
        String message = assertThrows(BadInputException.class, () -> job(model).sql(dialect))
                .getMessage();
        assertTrue(message.contains("the same column"), message);
    }

    @Test
    void theHeaderStatesTheDialectAndEachColumnsTypes() throws Exception {
        Codings codings = new Codings(Map.of("day", TimeScale.DAYS), Map.of("kind", List.of("a", "b")));
        Network network = showing(List.of("x", "*/ y", "day", "kind=b"), List.of(layer("1 1 1 1 0")));
        String sql = job(new SavedModel(network, codings, null)).sql(SqlDialect.DUCKDB);
        String header = sql.substring(0, sql.indexOf("*/"));
        for (String part : List.of(
                "Dialect: DuckDB.",
                "numbers (x, __ y): an integer type",
                "categories (kind): text",
                "dates (day): DATE")) {
            assertTrue(header.contains(part), header);
        }
    }
}
