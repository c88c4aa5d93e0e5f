package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
    private static final String STEP = "x,y\n1,10\n2,10\n3,20\n4,22\n";
    private static final String LABELS = "a,b,y,w\n0,0,no,1\n1,0,no,1\n0,1,no,2\n5,5,yes,1\n6,5,yes,1\n0,0,yes,0.5\n";

    @TempDir
    Path folder;

    private Path fit(String table, String options) {
        Path model = folder.resolve("model.json");
        Run.of(table, "fit - --target y " + options + "--out", model).result();
        return model;
    }

    private static Document page(Path model, String table) {
        return Jsoup.parse(Run.of(table, "report --out -", model, "-").result());
    }

    private static List<?> marks(Document page, String figure, String style) {
        Object drawing = Json.parse(
                page.selectFirst("figure." + figure + " script").data().getBytes(UTF_8));
        return (List<?>) ((Map<?, ?>) ((Map<?, ?>) drawing).get("layers")).get(style);
    }

    private static void says(Document page, String... parts) {
        for (String part : parts) {
            assertTrue(page.text().contains(part), () -> "no '" + part + "' in\n" + page.text());
        }
    }

    private String figures(String table, String options) {
        return Run.of(table, "report --json --out", folder.resolve("page.html"), fit(table, options), "-")
                .json("figures");
    }

    @Test
    void showsTheStatusTheStepsAndTheRegions() {
        Document page = page(fit(STEP, ""), STEP);
        says(
                page,
                "Model of y from x",
                "Status Optimal Loss 2 ",
                "between 2 and 3",
                "4 rows of standard input, the same as in training");
        says(page, "root mean squared error is 0.7071 and the mean absolute error 0.5. The largest error is 1.");
        assertEquals(
                List.of("x <= 2.5", "10", "x > 2.5", "21"),
                page.select(".regions td.formula").eachText());
        assertEquals(2, marks(page, "curve", "fit").size());
        assertEquals(1, marks(page, "curve", "gap").size());
        assertEquals(4, marks(page, "curve", "row").size());
    }

    @Test
    void aSteepLawIsCutOffAndDoesNotFlattenTheRows() {
        String table = "x,y\n0,0\n50,1\n60,1.2\n99.999,0\n100,10\n";
        Document page = page(fit(table, "--shortcut "), table);
        says(page, "the prediction leaves the picture");
        assertTrue(page.html().contains("\"numbers\": [-5.8, 15.8]"));
        assertEquals(
                "[-1, 9629, 0, 9630, 10000]", marks(page, "curve", "fit").get(1).toString());
    }

    @Test
    void aStoppedSearchShowsItsBoundAndGap() {
        Path model = fit(Run.hardTable(), "--time-limit 0.05 ");
        Document page = page(model, Run.hardTable());
        String bound = Run.of("", "show --json", model).json("lower_bound");
        says(page, "Status Stopped", "Lower bound " + bound + " Gap", "not proven optimal");
    }

    @Test
    void theFiguresSuitTheColumns() {
        String regimes = "x,r,y\n1,1,1\n2,3,3\n3,2,2\n4,1,9\n5,3,7\n6,2,8\n";
        assertEquals("[\"curve\", \"agreement\", \"network\"]", figures(STEP, "--layers 0 "));
        assertEquals(
                "[\"regimes\", \"laws\", \"agreement\", \"network\"]", figures(regimes, "--inputs x --regressors r "));
        assertEquals("[\"map\", \"confusion\", \"network\"]", figures(LABELS, "--inputs a,b "));
        assertEquals("[\"curve\", \"agreement\", \"network\"]", figures("x,y\n5,7\n5,7\n", ""));
    }

    @Test
    void theConfusionTableCountsRowsAndWeights() {
        Document page = page(fit(LABELS, "--weights w "), LABELS);
        assertEquals(List.of("3", "0", "1", "2"), page.select(".confusion b").eachText());
        says(
                page,
                "1 error in 6 rows",
                "100% of 3 weight 4",
                "33.3% of 3 weight 0.5",
                "Larger points have a greater w.");
    }

    @Test
    void otherRowsGetAColumnAndNeedNoTarget() {
        Path model = fit(STEP, "");
        Document heldOut = page(model, "x,y\n7,24\n9,21\n");
        assertEquals(List.of("0", "2"), heldOut.select(".regions td:last-child").eachText());
        says(heldOut, "The largest error is 3.", "1 neuron switches only outside the picture.");
        says(page(model, "x\n0\n9\n"), "no target to compare with", "The predictions run from 10 to 21.");
        says(page(model, "x\n0\n"), "Every prediction is 10.");
        says(page(fit("x,y\n0,1\n3,2\n", "--layers 0 --shortcut "), "x\n1\n5\n"), "run from 1.333 to 2.667.");
        Run.of("x\n0\n", "report --out -", model, "-").notes("no column 'y'");
        Run.of("", "report --out -", model).notes("name a table after it");
    }

    @Test
    void aBuiltModelIsComparedWithTheColumnNamed() throws IOException {
        String[] neurons = all("x:1,z:1;0", "x:1;-1", "x:1;-2", "x:1;-3", "z:1;-9");
        Path model = Files.writeString(
                folder.resolve("built.json"), Models.of(neurons, all(";1", ";1", ";1", ";1", ";1"), ""));
        String table = "x,z,price\n1.5,0,4\n1.5,1,2\n";
        Document page = Jsoup.parse(
                Run.of(table, "report --target price --out -", model, "-").result());
        says(page, "no training record", "price by x and z", "The largest error is 2.", "3 only h0 and h1 2 2");
        Run.of(table, "report --out -", model, "-").notes("add --target COLUMN");
        Run.of("", "report --target price --out -", model).refuses("name a table");
    }

    @Test
    void datesAndCategoriesKeepTheirForm() {
        String dated = "day,y\n1970-01-02,1\n1970-01-04,1\n1970-01-12,5\n";
        assertTrue(page(fit(dated, "--inputs day "), dated).html().contains("\"dates\": [51840000, 984960000]"));
        String sites = "site,y\neast,2\nnorth,3\nwest,9\n";
        Document page = page(fit(sites, "--inputs site "), sites);
        assertTrue(page.html().contains("\"bands\": [\"east\", \"north\", \"west\"]"));
        assertEquals(3, marks(page, "curve", "fit").size());
        says(page, "Model of y from site", "the same as in training");
    }

    @Test
    void manyRowsAreThinnedButAllCounted() {
        StringBuilder table = new StringBuilder("a,b,y\n");
        Random random = new Random(1);
        for (int row = 0; row < 20_000; row++) {
            table.append(-random.nextInt(1000) / 1000.0).append(",0,no\n");
        }
        table.append("-0.5,0,yes\n100,100,yes\n");
        Path model = fit(LABELS, "--inputs a,b ");
        Document page = page(model, table.toString());
        assertEquals(
                List.of("20,000", "0", "1", "1"), page.select(".confusion b").eachText());
        List<?> points = marks(page, "map", "row");
        says(page, String.format(Locale.ROOT, "Of 20,002 rows, %,d are drawn", points.size()));
        assertTrue(points.size() < 3300);
        assertEquals(
                2,
                points.stream()
                        .filter(point -> point.toString().startsWith("[1,"))
                        .count());
        assertEquals(page.html(), page(model, table.toString()).html());
    }

    @Test
    void thePageNeedsNoOtherFileAndCarriesTheLibrarysNotice() {
        Document page = page(fit(STEP, ""), STEP);
        assertEquals(0, page.select("[src], [href]").size());
        assertTrue(page.selectFirst("meta[http-equiv=Content-Security-Policy]")
                .attr("content")
                .startsWith("default-src 'none';"));
        assertTrue(page.selectFirst("body > script").data().contains("Permission to use, copy, modify"));
        assertEquals(
                page.select("figure").size(),
                page.select("figure [role=img][aria-label]").size());
    }

    @Test
    void refusesWithoutWriting() throws IOException {
        Path model = fit(STEP, "");
        String saved = Files.readString(model);
        Path out = folder.resolve("page.html");
        Run.of("", "report", model).refuses("--out");
        Run.of("", "report - - --out", out).refuses("cannot both be standard input");
        Run.of("", "report --json --out -", model).refuses("give --out a file");
        Run.of("", "report --out", model, model).refuses("would overwrite");
        Run.of("other,y\n1,2\n", "report --out", out, model, "-").refuses("no column 'x'");
        assertFalse(Files.exists(out));
        assertEquals(saved, Files.readString(model));
    }
}
