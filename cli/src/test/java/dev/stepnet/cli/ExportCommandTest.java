package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    private static final String AXIS = Models.of(all("x:1;-0.1"), all(";2"), "");
    private static final String OBLIQUE = Models.of(all("x:1,z:1;-0.3"), all(";2"), ", 'labels': ['a', 'b']");

    @TempDir
    Path folder;

    @Test
    void saysWhenAWallIsNotKeptExactly() {
        Run exact = Run.of(AXIS, "export - --to sql");
        exact.prints("CAST(\"x\" AS DOUBLE PRECISION) > 0.1 THEN");
        assertEquals("", exact.err());
        Run.of(OBLIQUE, "export - --to c").notes("cannot keep 1 wall exactly");

        Path out = folder.resolve("m.py");
        assertEquals("null", Run.of(AXIS, "export - --json --out", out).json("exact_digits"));
        Run rounded = Run.of(OBLIQUE, "export - --json --out", out);
        assertEquals("\"python\"", rounded.json("to"));
        assertEquals("1", rounded.json("rounded_walls"));
        assertEquals("13", rounded.json("exact_digits"));
    }

    @Test
    void savesTheFileAndSaysHowToCallIt() throws IOException {
        Path out = folder.resolve("m.onnx");
        Run.of(OBLIQUE, "export - --to onnx --out", out).prints("'x' and 'z', in that order", "1 for 'b'");
        assertTrue(Files.size(out) > 0);
    }

    @Test
    void writesTheDialectThatIsNamed() {
        Run.of(AXIS, "export - --to sql").prints("Dialect: standard SQL", "Column types for numbers (x, z): ");
        Run.of(AXIS, "export - --to sql --dialect SQLite").prints("Dialect: SQLite");
        Run.of(AXIS, "export - --dialect postgres").prints("Dialect: PostgreSQL");
        Run.of(AXIS, "export - --dialect duckdb").prints("Dialect: DuckDB");
        Path out = folder.resolve("m.sql");
        assertEquals(
                "\"mysql\"",
                Run.of(AXIS, "export - --dialect mariadb --json --out", out).json("dialect"));
        Run.of(AXIS, "export - --dialect oracle").refuses("not 'oracle'");
        Run.of(AXIS, "export - --to c --dialect mysql").refuses("--dialect is for SQL");
    }

    /** About 0, the intercept would be -3.3e14, which a double holds only to 0.06. */
    @Test
    void countsALawFromItsData() {
        String table = "t,y\n1000000000000001,1\n1000000000000004,2\n1000000000000007,3\n";
        String model =
                Run.of(table, "fit - --target y --layers 0 --shortcut --out -").result();
        Run.of(model, "export - --to sql").prints("CAST((1.0)\n", "AS DOUBLE PRECISION) - 1000000000000001.0)");
    }

    @Test
    void refusesWhatItCannotDo() throws IOException {
        Run.of(AXIS, "export -").refuses("--to onnx, c, python or sql");
        Run.of(AXIS, "export - --to java").refuses("not 'java'");
        Run.of(AXIS, "export - --to onnx").refuses("not text");
        Run.of(AXIS, "export - --to c --json").refuses("give --out a file");
        Path model = Files.writeString(folder.resolve("m.json"), AXIS);
        Run.of("", "export --to c", model, "--out", model).refuses("would overwrite");
        assertEquals(AXIS, Files.readString(model));
    }
}
