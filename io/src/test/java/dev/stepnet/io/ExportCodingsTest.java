package dev.stepnet.io;

import static dev.stepnet.io.Sketches.affine;
import static dev.stepnet.io.Sketches.layer;
import static dev.stepnet.io.Sketches.row;
import static dev.stepnet.io.Sketches.showing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.network.Network;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Dates and categories, which Python and SQL take as they stand in a table. */
class ExportCodingsTest {
    private static final List<String> WHEN = List.of("when #@");
    private static final Network IDENTITY = Network.of(WHEN, List.of(), affine("1 0"), List.of(), List.of());
    private static final SavedModel ISLANDS = new SavedModel(
            showing(List.of("is=land=b'", "is=land=é\\"), List.of(layer("1 -0.5", "1 2 -1"))),
            new Codings(Map.of(), Map.of("is=land", List.of("a", "b'", "é\\"))),
            null);

    @TempDir
    Path folder;

    private static SavedModel timed(Network network, TimeScale scale) {
        return new SavedModel(network, new Codings(Map.of(WHEN.get(0), scale), Map.of()), null);
    }

    private Engine.Job job(SavedModel model, Object... cells) {
        return new Engine.Job(model, Arrays.stream(cells).map(cell -> row(cell)).toList(), folder);
    }

    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"C", "ONNX"})
    void categoriesAreText(Engine engine) throws Exception {
        assertEquals(row(0.0, 1.0, 2.0, null), engine.run(job(ISLANDS, "a", "b'", "é\\", null)));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"C", "ONNX"})
    void daysFollowTheCalendar(Engine engine) throws Exception {
        long[] days = LongStream.concat(
                        new Random(1).longs(200, -719_162, 2_932_897),
                        LongStream.of(-719_162, 2_932_896, -25_509, -25_508, 11_016, 11_017))
                .toArray();
        Object[] texts = Arrays.stream(days)
                .mapToObj(day -> LocalDate.ofEpochDay(day) + (day % 2 == 0 ? "" : "T23:59:59"))
                .toArray();
        assertEquals(
                Arrays.stream(days).asDoubleStream().boxed().toList(),
                engine.run(job(timed(IDENTITY, TimeScale.DAYS), texts)));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"C", "ONNX"})
    void wallsOnDaysCountAMomentAsItsDay(Engine engine) throws Exception {
        SavedModel model =
                timed(showing(WHEN, List.of(layer("1 -1", "-1 1", "1 -0.5", "-1 0.5", "1 -1e9"))), TimeScale.DAYS);
        assertEquals(
                row(10.0, 10.0, 4.0, 4.0, 5.0),
                engine.run(job(
                        model, "1970-01-01", "1970-01-01 23:00", "1970-01-02", "1970-01-02T01:00:00", "1970-01-03")));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"C", "ONNX"})
    void secondsKeepTheirFraction(Engine engine) throws Exception {
        Engine.Job job = job(
                timed(IDENTITY, TimeScale.SECONDS),
                "2040-01-01",
                "1970-01-01 01:02",
                "1970-01-01T01:02:03Z",
                "1969-12-31 23:59:59.75",
                "2020-03-15 12:00:00.1",
                null);
        assertEquals(row(2208988800.0, 3720.0, 3723.0, -0.25, 1584273600.1, null), engine.run(job));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"C", "ONNX", "PYTHON"})
    void sqlGivesNullForWhatItCannotRead(Engine engine) throws Exception {
        assertEquals(row((Object) null), engine.run(job(ISLANDS, "unseen")));
        Engine.Job dates = job(
                timed(IDENTITY, TimeScale.SECONDS),
                "15/03/2020",
                "2020-15-03",
                "2020-03-15 12:00:00 CET",
                "2020-03-15 01:00 PM");
        assertEquals(row(null, null, null, null), engine.run(dates));
    }

    @Test
    void h2TakesItsOwnTypes() throws Exception {
        String table = "CREATE TABLE t (\"when #@\" %s) AS VALUES ('%s')";
        String seconds = job(timed(IDENTITY, TimeScale.SECONDS)).sql(SqlDialect.STANDARD);
        assertEquals(row(86400.0), Engine.inH2(table.formatted("DATE", "1970-01-02"), seconds));
        assertEquals(row(61.5), Engine.inH2(table.formatted("TIMESTAMP", "1970-01-01 00:01:01.5"), seconds));
        String wall = job(timed(showing(WHEN, List.of(layer("1 -0.5"))), TimeScale.DAYS))
                .sql(SqlDialect.STANDARD);
        assertEquals(row(1.0), Engine.inH2(table.formatted("DATE", "1970-01-02"), wall));
        Network triple = Network.of(WHEN, List.of(), affine("3 0"), List.of(), List.of());
        assertEquals(
                row(6e9),
                Engine.inH2(
                        table.formatted("INTEGER", "2000000000"),
                        job(new SavedModel(triple, null)).sql(SqlDialect.STANDARD)));
    }

    /** SQLite's own import of a CSV file makes every column text. */
    @ParameterizedTest
    @EnumSource(
            mode = EXCLUDE,
            names = {"C", "ONNX", "PYTHON", "H2"})
    void sqlReadsNumbersKeptAsText(Engine engine) throws Exception {
        SavedModel model = new SavedModel(showing(WHEN, List.of(layer("1 -5"))), null);
        assertEquals(
                row(0.0, 1.0, 1.0, null, null, null), engine.run(job(model, "4.5", "10", " 1e1", "NA", "", "12 kg")));
    }

    @Test
    void pythonTakesObjectsAndNamesWhatItCannotRead() throws Exception {
        job(ISLANDS).exporter().savePython(folder.resolve("islands.py"));
        job(timed(IDENTITY, TimeScale.SECONDS)).exporter().savePython(folder.resolve("times.py"));
        String script = """
                from datetime import date, datetime, timedelta, timezone
                import islands, times
                def show(model, *values):
                    for value in values:
                        try:
                            print(model.predict({model.COLUMNS[0]: value}))
                        except ValueError as error:
                            print(str(error).split(": ")[0])
                show(islands, " B'", "NA", "c")
                show(times, date(1970, 1, 2), datetime(1970, 1, 1, tzinfo=timezone(-timedelta(minutes=90))))
                show(times, "1970-01-01T02:00:00.5+0100", "2021-02-29", "03/04/2020", "1970-01-01 01:00 PM", 5)
                """;
        String refusal = "column 'when #@' has the value ";
        assertEquals(
                List.of(
                        "1.0",
                        "None",
                        "column 'is=land' has the value 'c'",
                        "86400.0",
                        "5400.0",
                        "3600.5",
                        refusal + "'2021-02-29'",
                        refusal + "'03/04/2020'",
                        refusal + "'1970-01-01 01:00 PM'",
                        refusal + "5"),
                Programs.run(folder, script, "python3", "-BS", "-"));
        assertTrue(Files.readAllLines(folder.resolve("times.py")).stream().noneMatch(line -> line.contains("import ")));
    }

    @Test
    void pythonFindsALevelInAnySpellingOfItsNumber() throws Exception {
        Map<String, List<String>> modules = Map.of(
                "whole", List.of("0", "4", "10", "9007199254740992"),
                "dotted", List.of("-0.5", "4.0", "1e3", "1.1", "1.10"),
                "flags", List.of("False", "True"));
        for (Map.Entry<String, List<String>> module : modules.entrySet()) {
            job(Sketches.levelIndex(module.getValue())).exporter().savePython(folder.resolve(module.getKey() + ".py"));
        }
        String script = """
                from decimal import Decimal
                import whole, dotted, flags
                def index(model, value):
                    try:
                        return int(model.predict({"c": value}))
                    except ValueError:
                        return "-"
                def show(model, *values):
                    print(*(index(model, value) for value in values))
                show(whole, 4, 4.0, "4.00", "+04", Decimal("0.4E1"), -0.0, False, 1e1, 2.0 ** 53)
                show(whole, 4.5, -4, 40, "1_0", "4e", "inf", 2 ** 53 + 1, True)
                show(dotted, "-.50", 4, 1000, 1.1, "1.10", "1.100")
                show(flags, True, "false", 1, 0.0, 2)
                """;
        assertEquals(
                List.of("1 1 1 1 1 0 0 2 3", "- - - - - - - -", "0 1 2 3 4 -", "1 0 1 0 -"),
                Programs.run(folder, script, "python3", "-BS", "-"));
    }

    @Test
    void pythonReadsAFourByteFloatAsItPrints() throws Exception {
        job(new SavedModel(showing(List.of("x"), List.of(layer("1 -0.1"))), null))
                .exporter()
                .savePython(folder.resolve("step.py"));
        String script = """
                import step
                class float32:  # As NumPy's, which need not be installed.
                    def __float__(self): return 0.10000000149011612
                    def __str__(self): return "0.1"
                print(step.predict({"x": float32()}), step.predict({"x": float(float32())}))
                """;
        assertEquals(List.of("0.0 1.0"), Programs.run(folder, script, "python3", "-BS", "-"));
    }

    @Test
    void inPythonNatIsAMissingTimeButAnOrdinaryLevel() throws Exception {
        SavedModel parties = new SavedModel(
                showing(List.of("party=Nat"), List.of(layer("1 -0.5"))),
                new Codings(Map.of(), Map.of("party", List.of("Lab", "Nat"))),
                null);
        assertEquals(row(0.0, 1.0), Engine.PYTHON.run(job(parties, "Lab", "Nat")));
        for (TimeScale scale : TimeScale.values()) {
            assertEquals(row(0.0, null), Engine.PYTHON.run(job(timed(IDENTITY, scale), "1970-01-01", "NaT")));
        }
    }

    @Test
    void cSaysHowItsInputsAreCoded() throws Exception {
        Path file = folder.resolve("model.c");
        job(timed(IDENTITY, TimeScale.DAYS)).exporter().saveC(file);
        assertTrue(Files.readString(file).contains("\"when #@\", /* days since the start of 1970-01-01"));
    }
}
