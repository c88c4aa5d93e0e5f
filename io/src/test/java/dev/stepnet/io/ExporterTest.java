package dev.stepnet.io;

import static dev.stepnet.io.Sketches.NO_YES;
import static dev.stepnet.io.Sketches.affine;
import static dev.stepnet.io.Sketches.grid;
import static dev.stepnet.io.Sketches.layer;
import static dev.stepnet.io.Sketches.row;
import static dev.stepnet.io.Sketches.showing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What an export promises, and what it refuses. */
class ExporterTest {
    private static final List<String> XY = List.of("x", "y");

    @TempDir
    Path folder;

    private static void refuses(String part, Executable export) {
        String message = assertThrows(BadInputException.class, export).getMessage();
        assertTrue(message.contains(part), message);
    }

    private static Network deep(int depth, List<Affine> layer) {
        return showing(XY, Collections.nCopies(depth, layer));
    }

    @Test
    void countsTheWallsThatItRounds() {
        List<Affine> axes = layer("3 -1", "0 1 -0.1");
        Exporter exact = Exporter.of(Network.of(
                XY, List.of(axes, layer("1/3 1/7 -0.2")), affine("-0.12345678901234567891"), layer("1/3"), NO_YES));
        assertEquals(0, exact.roundedWalls());
        assertEquals(OptionalInt.empty(), exact.exactDigits());

        Exporter tie = Exporter.of(showing(XY, List.of(axes, layer("1 1.00000000000000000001 -1"))));
        assertEquals(1, tie.roundedWalls());
        assertEquals(OptionalInt.of(0), tie.exactDigits());
        assertEquals(
                1,
                Exporter.of(Network.of(XY, List.of(axes), affine("1 0"), layer("1", "2"), NO_YES))
                        .roundedWalls());
    }

    /** The wall 1001 x = 1000 y passes one last digit from these rows, which have as many digits as promised. */
    @ParameterizedTest
    @EnumSource(Engine.class)
    void theDigitsThatItPromisesAreKept(Engine engine) throws Exception {
        Network network = showing(XY, List.of(layer("1001 -1000 0", "-1001 1000 0")));
        int digits = Exporter.of(network).exactDigits().orElseThrow();
        assertEquals(11, digits);
        Random random = new Random(5);
        List<List<Object>> rows = new ArrayList<>();
        List<Object> expected = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            long multiple = 90_000_000L + random.nextInt(9_000_000);
            int step = i % 3 - 1;
            int decimals = random.nextInt(digits + 1);
            rows.add(row(
                    BigDecimal.valueOf(1000 * multiple + step, decimals).doubleValue(),
                    BigDecimal.valueOf(1001 * multiple + step, decimals).doubleValue()));
            expected.add(step > 0 ? 1.0 : step < 0 ? 2.0 : 0.0);
        }
        assertEquals(expected, engine.run(new Engine.Job(new SavedModel(network, null), rows, folder)));
    }

    @Test
    void refusesNumbersBeyondDoubles() {
        refuses("1e400", () -> Exporter.of(Network.of(XY, List.of(), affine("1e400"), List.of(), List.of())));
        refuses("out of range", () -> Exporter.of(showing(XY, List.of(layer("1e400 1e-400 1")))));
    }

    @Test
    void refusesSqlThatNoEngineCouldUse() {
        Path file = folder.resolve("m.sql");
        refuses(
                "characters",
                () -> Exporter.of(deep(2000, layer("1 1 -1", "1 -1 0"))).saveSql(file));
        refuses(
                "'a\\u0000'",
                () -> Exporter.of(showing(List.of("a\0"), List.of(layer("1 0"))))
                        .saveSql(file));
        assertFalse(Files.exists(file));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"PYTHON", "C", "ONNX"})
    void theDeepestSqlThatItWritesRuns(Engine engine) throws Exception {
        List<Affine> not = layer("-1 0.5");
        int deepest = 21;
        Network network = deep(deepest, not);
        assertEquals(
                row(1.0, 0.0, 1.0, 0.0),
                engine.run(new Engine.Job(new SavedModel(network, null), grid(2, 0, 1), folder)));
        refuses("too deeply", () -> Exporter.of(deep(deepest + 2, not)).saveSql(folder.resolve("m.sql")));
    }

    @ParameterizedTest
    @EnumSource(names = {"PYTHON", "C", "ONNX"})
    void theOtherTargetsTakeAnyDepth(Engine engine) throws Exception {
        Network swaps = deep(101, layer("0 1 0", "1 0 0"));
        assertEquals(
                row(0.0, 2.0, 1.0, 3.0),
                engine.run(new Engine.Job(new SavedModel(swaps, null), grid(2, 0, 1), folder)));
    }
}
