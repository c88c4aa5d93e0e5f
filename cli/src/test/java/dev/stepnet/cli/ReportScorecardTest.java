package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.text.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures of sums of steps, read back into the values of their axes. */
class ReportScorecardTest {
    private static final int SIDE = 10_000;

    /** Ten idle columns come first. Then "rare" adds 30 to one row in 40, and "often" adds 10 to every other row. */
    private static final String WIDE = table(
            "a,b,c,d,e,f,g,h,i,j,rare,often,y",
            80,
            row -> (row % 3 + ",").repeat(10) + (row < 2 ? 1 : 0) + "," + row % 2 + ","
                    + ((row < 2 ? 30 : 0) + 10 * (row % 2)));

    /** Of 20 rows in each pair of values of x and site, 2, 8, 12 and 18 are "yes". */
    private static final String LABELS = table(
            "x,site,y",
            80,
            row -> row / 40 + "," + (row / 20 % 2 == 0 ? "north" : "south") + ","
                    + (row % 20 < List.of(2, 8, 12, 18).get(row / 20) ? "yes" : "no"));

    @TempDir
    Path folder;

    private static String table(String header, int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private Path model(String command, String table, String options) {
        Path model = folder.resolve("model.json");
        Run.of(table, command + " - --target y " + options + " --out", model).result();
        return model;
    }

    private static Document page(Path model, String table) {
        return Jsoup.parse(Run.of(table, "report --out -", model, "-").result());
    }

    private static Object part(Element figure, String... keys) {
        Object part = Json.parse(figure.selectFirst("script").data().getBytes(UTF_8));
        for (String key : keys) {
            part = part instanceof List<?> list ? list.get(Integer.parseInt(key)) : ((Map<?, ?>) part).get(key);
        }
        return part;
    }

    /** The coordinate at an index of each mark of a style, in the units of an axis. */
    private static double[] values(Element figure, String style, int index, String axis) {
        double low = ((BigDecimal) part(figure, axis, "numbers", "0")).doubleValue();
        double high = ((BigDecimal) part(figure, axis, "numbers", "1")).doubleValue();
        return ((List<?>) part(figure, "layers", style))
                .stream()
                        .mapToDouble(mark -> ((BigDecimal) ((List<?>) mark).get(index)).doubleValue())
                        .map(position -> low + (high - low) * position / SIDE)
                        .toArray();
    }

    private static void assertNear(double[] actual, double within, double... expected) {
        assertArrayEquals(expected, actual, within);
    }

    @Test
    void importanceCountsHowOftenAColumnMatters() {
        Path model = model("fit", WIDE, "--max-inputs 1 --layers 2");
        Document page = page(model, WIDE);
        Element importance = page.selectFirst("figure.importance");
        assertEquals(List.of("rare", "often"), part(importance, "y", "bands"));
        // Two rows differ in "often" half of the time, and in "rare" 2 (1/40) (39/40) of it.
        assertNear(values(importance, "bar", 3, "x"), 0.3, 5, 30 * 0.04875);
        assertEquals(List.of("often", "rare"), page.select("#effects h3").eachText());
        assertEquals(
                List.of("often", "rare", "10 unused"), part(page.selectFirst("figure.network"), "columns", "0", "2"));

        Document alone = Jsoup.parse(Run.of("", "report --out -", model).result());
        assertNear(values(alone.selectFirst("figure.importance"), "bar", 3, "x"), 0.01, 30, 10);
        assertEquals(
                List.of("rare", "often"), alone.select(".scorecard tbody th").eachText());
    }

    @Test
    void theDrawingOfADenseNetworkKeepsTheColumnsThatMatter() {
        String table = table(
                "a,b,c,d,e,f,g,h,i,j,k,y",
                24,
                row -> IntStream.range(0, 10)
                                .mapToObj(column -> row == column ? "1," : "0,")
                                .collect(Collectors.joining())
                        + row + "," + (100 * row + (row < 10 ? 1 + row : 0)));
        Element network =
                page(model("fit", table, "--layers 0 --shortcut"), table).selectFirst("figure.network");
        assertEquals("k", part(network, "columns", "0", "2", "0"));
        assertEquals("3 more", part(network, "columns", "0", "2", "8"));
    }

    @Test
    void aCurveShowsThePointsAndItsDotsShowWhatOtherRowsAskFor() {
        Path model = model("fit", WIDE, "--max-inputs 1 --layers 2");
        Element often = page(model, WIDE.replace(",1,10\n", ",1,8\n").replace(",1,40\n", ",1,38\n"))
                .selectFirst("figure.effect");
        assertNear(values(often, "fit", 2, "y"), 0.01, 0, 10);
        assertEquals(0.5, values(often, "fit", 3, "x")[0], 0.001);
        assertNear(values(often, "dot", 1, "x"), 0.001, 0, 1);
        assertNear(values(often, "dot", 2, "y"), 0.01, 0, 8);
    }

    @Test
    void rocAndCalibrationFollowTheCounts() {
        Document page = page(model("fit", LABELS, "--all-columns --loss logistic --max-inputs 1 --layers 2"), LABELS);
        Element roc = page.selectFirst("figure.roc");
        assertNear(values(roc, "path", 3, "x"), 0.001, 0.05, 0.25, 0.55, 1);
        assertNear(values(roc, "path", 4, "y"), 0.001, 0.45, 0.75, 0.95, 1);
        Element calibration = page.selectFirst("figure.calibration");
        assertNear(values(calibration, "closed", 2, "y"), 0.001, 0.1, 0.4, 0.6, 0.9);
        assertNear(values(calibration, "closed", 1, "x"), 0.002, 0.1, 0.4, 0.6, 0.9);
        assertTrue(page.select("#predictions .measures").text().contains("AUC 0.825 0.500"), page::text);
    }

    @Test
    void rowsOfOneLabelOrOfNoneHaveNoRocCurve() {
        Path model = model("fit", LABELS, "--all-columns --loss logistic --max-inputs 1 --layers 2");
        for (String table : List.of("x,site,y\n0,north,no\n", "x,site\n0,north\n")) {
            Document page = page(model, table);
            assertEquals(2, page.select("figure.effect").size());
            assertTrue(page.select("figure.roc, figure.calibration").isEmpty());
        }
    }

    @Test
    void crossValidationIsDrawnAgainstSize() throws IOException {
        Path model = model("select", WIDE, "--inputs rare,often --max-inputs 1 --up-to 2 --folds 2");
        Element sizes =
                Jsoup.parse(Run.of("", "report --out -", model).result()).selectFirst("figure.sizes");
        List<?> path =
                (List<?>) ((Map<?, ?>) ((Map<?, ?>) ((Map<?, ?>) Json.parse(Files.readAllBytes(model))).get("training"))
                                .get("validation"))
                        .get("path");
        assertNear(values(sizes, "point", 1, "x"), 0.01, numbers(path, "size"));
        assertNear(values(sizes, "point", 2, "y"), 1, numbers(path, "held_out_loss"));
        assertEquals(1, values(sizes, "ring", 1, "x").length);
    }

    private static double[] numbers(List<?> path, String key) {
        return path.stream()
                .mapToDouble(
                        point -> Double.parseDouble(((Map<?, ?>) point).get(key).toString()))
                .toArray();
    }

    @Test
    void rowsWithGapsGetWhatPredictGives() {
        String training = table(
                "x,site,y",
                24,
                row -> (row % 3 == 0 ? "" : row % 3) + "," + (row % 2 == 0 ? "" : "south") + ","
                        + ((row % 3 == 0 ? 7 : 0) + 2 * (row % 2)));
        Path model = model("fit", training, "--all-columns --missing keep --max-inputs 1 --layers 2");
        String rows = "x,site,y\n,,7\nNA,south,9\n1,west,0\n,west,7\n2,south,2\n";
        assertEquals(
                List.of("7", "9", "0", "7", "2"),
                Run.of(rows, "predict", model, "-")
                        .result()
                        .lines()
                        .skip(1)
                        .map(line -> line.replaceAll(".*,", ""))
                        .toList());
        Document page = page(model, rows);
        assertTrue(page.text().contains("5 rows of standard input. The root mean squared error is 0 "), page::text);
        assertEquals("Model of y from 2 columns", page.title());
        Element x = page.selectFirst("figure.effect");
        assertNear(values(x, "guide", 2, "y"), 0.01, 7);
        assertTrue(x.text().contains("3 rows"), x::text);
        assertFalse(
                part(page.selectFirst("figure.network"), "columns").toString().contains("missing"));
    }
}
