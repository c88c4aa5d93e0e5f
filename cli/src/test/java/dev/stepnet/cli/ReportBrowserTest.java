package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a report in Chromium, under its own security policy. */
class ReportBrowserTest {
    private static final String ACROSS = "</script><i>a.b[0]";
    private static final String UP = "<!--${x}{y}&amp;";
    private static final String TARGET = "\"'><i>t";
    private static final String NO = "--></style><i>\\";
    private static final String YES = "<img src=x>`%d";

    @TempDir
    Path folder;

    @Test
    void drawsTheChartsAndKeepsNamesAsText() throws IOException, InterruptedException {
        Path browser = chromium();
        Path table = Files.writeString(
                folder.resolve("table.csv"),
                String.join(",", ACROSS, UP, '"' + TARGET.replace("\"", "\"\"") + '"') + "\n0,0," + NO + "\n1,1," + NO
                        + "\n0,2," + NO + "\n5,4," + YES + "\n4,6," + YES + "\n");
        Path model = folder.resolve("model.json");
        Path file = folder.resolve("page.html");
        Run.of("", "fit", table, "--target", TARGET, "--out", model).result();
        String report = Run.of("", "report --out -", model, table).result();
        Files.writeString(file, report.replace("</main>", otherFigures() + scorecard() + "</main>"));

        Document page = open(browser, file);
        assertEquals(5, page.select("section .map .picture > svg .row path").size());
        assertEquals(2, page.select("section .map .picture > svg .area path").size());
        assertEquals(List.of(ACROSS, UP), page.select("section .map text.title").eachText());
        assertEquals(
                List.of("predicted " + NO, "predicted " + YES, "actual " + NO, "actual " + YES),
                page.select("section .map .legend > span").eachText());
        assertEquals(
                List.of(ACROSS, UP, "0", TARGET),
                page.select("section .network .node text").eachText());
        assertEquals("Model of " + TARGET + " from " + ACROSS + " and " + UP, page.title());
        assertEquals(0, page.select("i, img").size());
        for (String mark :
                List.of(".fit line", ".jump line", ".isolated path", ".sliver line", ".area stop", ".pixels image")) {
            assertFalse(page.select("#others .picture > svg " + mark).isEmpty(), mark);
        }
        assertTrue(page.select("#card h3").eachText().containsAll(List.of(ACROSS, UP)));
        assertTrue(page.select("#card .effect .tick text").eachText().contains(NO));
        for (String mark : List.of(
                ".importance .bar rect",
                ".effect .fit line",
                ".effect .bar rect",
                ".effect .dot path",
                ".sizes .point path",
                ".sizes .ring path",
                ".roc .path line",
                ".calibration .closed path")) {
            assertFalse(page.select("#card " + mark).isEmpty(), mark);
        }
        String log = Files.readString(folder.resolve("log"));
        assertFalse(log.contains("CONSOLE"), log);
    }

    /** Starting a browser is slow, so the figures of other reports join this one. */
    private static String otherFigures() {
        String line = Models.of(all("x:1;0", "x:-1;0"), all("x:1;1", ";1"), "");
        String[] grid = IntStream.range(0, 400)
                .mapToObj(j -> (j % 2 == 0 ? "x:1;" : "z:1;") + j)
                .toArray(String[]::new);
        String wide = Models.of(grid, Stream.of(grid).map(neuron -> ";1").toArray(String[]::new), "");
        return Stream.of(line, line.replace(", \"z\"]", "]"), wide)
                .map(model -> Jsoup.parse(Run.of(model, "report - --out -").result())
                        .selectFirst("figure")
                        .outerHtml())
                .collect(Collectors.joining("", "<div id=others>", "</div>"));
    }

    /** The sections of a cross-validated scorecard, as plain blocks. */
    private String scorecard() {
        String table = IntStream.range(0, 24)
                .mapToObj(row -> row % 6 + "," + (row < 12 ? NO : YES) + "," + (row % 6 > 3 || row >= 14 ? "p" : "q"))
                .collect(Collectors.joining("\n", ACROSS + "," + UP + ",y\n", "\n"));
        Path model = folder.resolve("card.json");
        Run.of(
                        table,
                        "select - --target y --all-columns --loss logistic --max-inputs 1 --ridge 0.5 --up-to 2 --folds 2 --out",
                        model)
                .result();
        Document page = Jsoup.parse(Run.of(table, "report --out -", model, "-").result());
        return "<div id=card>" + page.select("section").html() + "</div>";
    }

    private static Path chromium() {
        Optional<Path> found = Stream.of(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .flatMap(directory -> Stream.of(Path.of(directory, "chromium"), Path.of(directory, "chromium-browser")))
                .filter(Files::isExecutable)
                .findFirst();
        assertTrue(found.isPresent() || System.getenv("STEPNET_REQUIRE_TOOLS") == null, "chromium is not on PATH");
        assumeTrue(found.isPresent(), "chromium is not on PATH");
        return found.orElseThrow();
    }

    private Document open(Path browser, Path file) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                browser.toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + Files.createDirectory(folder.resolve("profile")),
                "--enable-logging=stderr",
                "--window-size=1000,800",
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox"); // Chromium does not start as root with its sandbox.
        }
        command.add(file.toUri().toString());
        Process process = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("dom").toFile())
                .redirectError(folder.resolve("log").toFile())
                .start();
        try {
            assertTrue(process.waitFor(3, TimeUnit.MINUTES), "chromium did not finish");
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        assertEquals(0, process.exitValue(), Files.readString(folder.resolve("log")));
        return Jsoup.parse(Files.readString(folder.resolve("dom")));
    }
}
