package dev.stepnet.io;

import static dev.stepnet.io.Sketches.NO_YES;
import static dev.stepnet.io.Sketches.affine;
import static dev.stepnet.io.Sketches.grid;
import static dev.stepnet.io.Sketches.layer;
import static dev.stepnet.io.Sketches.number;
import static dev.stepnet.io.Sketches.row;
import static dev.stepnet.io.Sketches.showing;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each export in its real runtime, against the exact network. */
@ParameterizedClass
@EnumSource(Engine.class)
class ExportNumbersTest {
    private static final List<String> X = List.of("x");
    private static final List<String> XY = List.of("x", "y");
    private static final List<String> XYZ = List.of("x", "y", "z");

    private final Engine engine;

    @TempDir
    Path folder;

    ExportNumbersTest(Engine engine) {
        this.engine = engine;
    }

    private List<Object> run(Network network, List<List<Object>> rows) throws Exception {
        return engine.run(new Engine.Job(new SavedModel(network, null), rows, folder));
    }

    /** Numbers must agree to 13 digits, or to within the slack. */
    private void agrees(Network network, List<List<Object>> rows, double slack) throws Exception {
        List<Object> results = run(network, rows);
        assertEquals(rows.size(), results.size());
        for (int i = 0; i < rows.size(); i++) {
            double[] x = rows.get(i).stream().mapToDouble(Double.class::cast).toArray();
            String place = "at " + rows.get(i);
            if (network.labels().isEmpty()) {
                double exact = network.predict(x);
                assertEquals(exact, (Double) results.get(i), 1e-13 * Math.abs(exact) + slack, place);
            } else {
                assertEquals(network.classify(x), results.get(i), place);
            }
        }
    }

    /** Small weights on a grid of tenths put many rows exactly on walls. */
    @Test
    void randomNetworks() throws Exception {
        for (int seed = 0; seed < 8 * Integer.getInteger("soak", 1); seed++) {
            Random random = new Random(1000003L * seed);
            Network network = new RandomNetworks(
                            random, () -> BigFraction.of(random.nextInt(7) - 3, random.nextInt(4) == 0 ? 3 : 10))
                    .next(XYZ, seed / 2 % 4, seed % 2 == 0 ? List.of() : NO_YES);
            agrees(network, grid(3, -1.1, -0.3, 0, 0.1, 0.7, 1), 1e-14);
        }
    }

    @Test
    void wallsAlongAnAxisHoldForTheNearestDoubles() throws Exception {
        List<Affine> walls = new ArrayList<>(layer("1 -1e400", "1 1e400", "0"));
        List<List<Object>> rows = new ArrayList<>();
        for (String text : List.of(
                "0.1",
                "1/3",
                "-2/3",
                "0",
                "0.1000000000000000000001",
                "0.0999999999999999999999",
                "9007199254740993",
                "1e-30",
                "1e305")) {
            Affine wall = affine("1 0").plus(Affine.constant(number(text).negate()));
            walls.addAll(List.of(wall.times(number("7e-500")), wall.times(number("-3"))));
            double near = number(text).doubleValue();
            DoubleStream.of(Math.nextDown(near), near, Math.nextUp(near)).forEach(x -> rows.add(row(x)));
        }
        agrees(showing(X, List.of(walls)), rows, 0);
    }

    @Test
    void aRowOnAnObliqueWallDoesNotFireAndItsNeighboursDo() throws Exception {
        List<Affine> walls =
                layer("1 1 -0.3", "-1 -1 0.3", "3 -1 0", "-3 1 0", "1e400 1e400 -3e399", "1e-400 1e-400 -3e-401");
        agrees(
                showing(XY, List.of(walls)),
                grid(2, 0.1, 0.2, 0.3, 0.1999999999999, 0.2000000000001, -1e6, 1000000.3),
                0);
    }

    @Test
    void laterLayersKeepTiesAndTinyMargins() throws Exception {
        List<Affine> gates = layer(
                "0.1 0.2 0 -0.3",
                "1/3 1/3 1/3 -0.99999999999999999999999",
                "3000000001 3000000002 -1 -6000000002",
                "2000000001 2000000002 0 -2100000000",
                "0.12345678901234567891 1/7 -1/11 -0.2",
                "0.10000000000000000001 0.2 1 -0.30000000000000000001",
                "1 1 1 1e400");
        agrees(showing(XYZ, List.of(layer("1 0", "0 1 0", "0 0 1 0"), gates)), grid(3, 0, 1), 0);
    }

    @Test
    void anOutputOfZeroGivesTheFirstLabel() throws Exception {
        List<List<Affine>> hidden = List.of(layer("1 0", "0 1 0"));
        List<List<Object>> rows = grid(2, 0, 0.1, 0.2, 0.3);
        agrees(Network.of(XY, hidden, affine("-0.3"), layer("0.1", "0.2"), NO_YES), rows, 0);
        agrees(Network.of(XY, hidden, affine("-0.3"), layer("1 0", "0 1 0"), NO_YES), rows, 0);
    }

    @Test
    void aHugeLevelDoesNotSwampTheOthers() throws Exception {
        List<Affine> terms = layer("-123456789012.2", "1/3", "-0.1234567");
        Network steps =
                Network.of(X, List.of(layer("1 0", "1 -1", "1 -2")), affine("123456789012.3234567"), terms, List.of());
        agrees(steps, grid(1, 0, 1, 2, 3), 0);
    }

    /** A runtime that rounds a lone constant to a float would drop these. */
    @Test
    void constantsKeepDoublePrecision() throws Exception {
        Network tiny = Network.of(XY, List.of(layer("1 1 -1e-60")), affine("1e-70"), layer("1e-70"), List.of());
        agrees(tiny, grid(2, 0, 1e-61, 1e-59), 0);
    }

    @Test
    void withoutInputs() throws Exception {
        List<List<Object>> rows = List.of(row(), row());
        agrees(Network.of(List.of(), List.of(), affine("1/3"), List.of(), List.of()), rows, 0);
        agrees(Network.of(List.of(), List.of(layer("1", "0")), affine("0"), layer("2", "-5"), NO_YES), rows, 0);
    }

    @Test
    void thousandsOfNeurons() throws Exception {
        int width = 1100;
        List<Affine> walls =
                IntStream.range(0, width).mapToObj(j -> affine("1 " + -j)).toList();
        List<Affine> cells = IntStream.range(1, width)
                .mapToObj(j -> Affine.of(Map.of(j - 1, number("1"), j, number("-1")), number("-0.5")))
                .toList();
        List<Affine> terms =
                IntStream.range(1, width).mapToObj(j -> affine(j + "/8")).toList();
        agrees(Network.of(X, List.of(walls, cells), affine("-1"), terms, List.of()), grid(1, 0, 0.5, 8, 1099, 1100), 0);
    }

    @Test
    void aRowThatIsIncompleteOrCouldOverflowHasNoPrediction() throws Exception {
        Network network = Network.of(XYZ, List.of(layer("1e50 -1e50 0")), affine("0"), layer("1"), NO_YES);
        List<List<Object>> rows = List.of(
                row(1e249, 0.0, 1e308),
                row(null, 1.0, 1.0),
                row(1.0, Double.NaN, 1.0),
                row(1.0, 1.0, null),
                row(1.0, 1.0, Double.NEGATIVE_INFINITY),
                row(2e270, 1e270, 1.0));
        List<Object> expected = new ArrayList<>(Collections.nCopies(rows.size(), null));
        expected.set(0, "yes");
        assertEquals(expected, run(network, rows));
    }

    @Test
    void namesAndLabelsStayText() throws Exception {
        List<String> names = List.of(
                "a\"b'c`",
                "*/ x /* -- y # z",
                "back\\",
                "what??/",
                "three\nlines;\n.",
                // MySQL allows no name with a character beyond 16 bits.
                engine == Engine.MARIADB ? "größe 日本" : "größe 日本 😀",
                "=1+1",
                "<b>%s$1@{}",
                "\"\"\"");
        List<String> labels = List.of("'); DROP TABLE t; --\\", String.join("😀", names));
        Network network = Network.of(names, List.of(), affine("1 1 1 1 1 1 1 1 1 0"), List.of(), labels);
        agrees(network, List.of(Collections.nCopies(9, 1.0), Collections.nCopies(9, 0.0)), 0);
    }
}
