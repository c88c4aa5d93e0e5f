package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.Model;
import dev.stepnet.io.text.Json;
import dev.stepnet.report.Report;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code --errors} and {@code --break-test}, from the command line to the model file and the report. */
class ErrorsCommandTest {
    private static final Path TABLE = Path.of("src/test/resources/errors/table.csv");
    private static final Path NILE = Path.of("../examples/nile.csv");

    static List<String> figuresOfR() throws IOException {
        return Files.readAllLines(TABLE.resolveSibling("expected.txt"));
    }

    @ParameterizedTest
    @MethodSource("figuresOfR")
    void agreesWithR(String line) {
        String[] parts = line.split(" \\| ", -1);
        Map<?, ?> result = (Map<?, ?>)
                Json.parse(Run.of("", "fit --json " + parts[0], TABLE).result().getBytes(UTF_8));
        List<Object> found = new ArrayList<>();
        for (Map<?, ?> region : objects(result.get("regions"))) {
            found.add(((Map<?, ?>) region.get("intercept")).get("se"));
            objects(((Map<?, ?>) region.get("slopes")).values()).forEach(slope -> found.add(slope.get("se")));
        }
        for (Map<?, ?> gap : objects(result.get("breaks"))) {
            Optional.ofNullable(gap.get("se")).ifPresent(found::add);
            Optional.ofNullable((List<?>) gap.get("profile_interval")).ifPresent(found::addAll);
        }
        String[] expected = parts[1].split(" ", -1);
        assertEquals(expected.length, found.size(), found::toString);
        for (int i = 0; i < expected.length; i++) {
            if (expected[i].equals("NA")) {
                assertEquals(Json.NULL, found.get(i));
            } else {
                assertEquals(
                        1,
                        ((BigDecimal) found.get(i)).doubleValue() / Double.parseDouble(expected[i]),
                        1e-5,
                        found::toString);
            }
        }
    }

    private static List<Map<?, ?>> objects(Object items) {
        return items == null
                ? List.of()
                : ((Collection<?>) items)
                        .stream().<Map<?, ?>>map(item -> (Map<?, ?>) item).toList();
    }

    @Test
    void printsATableAndWhatItAssumes() {
        Run.of("", "fit --target flow --errors classical --break-test 99", NILE)
                .prints(
                        "Coefficients, with classical standard errors:",
                        "region 0: year <= 1898.5 (28 rows)\n (intercept) 1097.75 24.13 45.50 <2e-16",
                        "one variance in all regions. t has 98 degrees of freedom.",
                        "95% profile interval 1896 to 1899",
                        "sup-F = 75.93; p = 0.01.");
    }

    @Test
    void theModelFileKeepsEveryFigure() {
        for (String options : List.of("--target y --regressors u,d", "--target bent --continuous --layers 2")) {
            String command =
                    "fit --inputs x --errors hac:2 --level 0.9 --break-test 9 --bootstrap 19 --seed 4 " + options;
            Run fit = Run.of("", command + " --json", TABLE);
            String model = Run.of("", command + " --out -", TABLE).result();
            Run show = Run.of(model, "show - --json");
            for (String key : List.of("regions", "breaks", "errors", "break_test", "bootstrap")) {
                assertEquals(fit.json(key), show.json(key));
            }
            assertEquals(
                    model, new String(Model.fromBytes(model.getBytes(UTF_8)).toBytes(), UTF_8));
        }
    }

    @Test
    void aDamagedRecordIsRefused() {
        String model = Run.of("", "fit --target flow --errors hac:3 --break-test 9 --out -", NILE)
                .result();
        Run.of(model.replaceFirst("\\[\"26\\.1290\\d*\"]", "[]"), "show -").refuses("an entry for each coefficient");
        Run.of(model.replaceFirst("\"26\\.1290\\d*\"", "\"0\""), "show -").refuses("must be above 0");
        Run.of(model.replace("\"degrees_of_freedom\": 98", "\"degrees_of_freedom\": 0"), "show -")
                .refuses("degrees_of_freedom");
        Run.of(model.replace("\"undecided\": 0", "\"undecided\": 10"), "show -").refuses("at least the refits");
    }

    @Test
    void theReportHasTheTableAndKeepsNamesAsText() {
        String table = "x,<b>,y\n1,3,1\n2,1,2\n3,4,1\n4,1,3\n5,5,9\n6,9,8\n7,2,9\n8,6,7\n";
        String model = Run.of(table, "fit - --target y --inputs x --common <b> --errors robust --break-test 19 --out -")
                .result();
        String page = Report.of(Model.fromBytes(model.getBytes(UTF_8))).html();
        for (String part : List.of(
                "robust standard errors (HC1)</h2>", "In all regions", "&lt;b&gt;", "95% profile interval", "sup-F")) {
            assertTrue(page.contains(part), part);
        }
        assertFalse(
                page.substring(page.indexOf("<main>"), page.indexOf("</main>")).contains("<b>"));
    }

    @Test
    void regimesComeFromTheLeftWithoutABase() {
        String table = "x,y\n1,5\n2,6\n3,5\n4,0.1\n5,-0.1\n";
        String text =
                Run.of(table, "fit - --target y --no-base --errors classical").result();
        String coefficients = text.substring(text.indexOf("Coefficients"));
        assertTrue(coefficients.indexOf("(3 rows)") < coefficients.indexOf("(2 rows)"), text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--target y --inputs x --errors white|classical, robust or hac:LAGS",
                "--target y --inputs x --errors hac:-1|classical, robust or hac:LAGS",
                "--target y --inputs x --errors hac:80|fewer lags than the 80 rows",
                "--target y --inputs x,z --errors hac:2|exactly one input",
                "--target y --inputs x --errors robust --ridge 1|a ridge shrinks",
                "--target y --inputs x --errors robust --penalty 1|a penalty shrinks",
                "--target y --inputs x --errors robust --loss absolute|not absolute",
                "--target label --inputs x --errors robust|--errors cannot be used here: standard errors need squared, logistic or poisson loss, not zero-one",
                "--target label --inputs x --loss logistic --balance --errors classical|balance the labels",
                "--target label --inputs x --loss logistic --break-test 9|--break-test cannot be used here: the test for a break needs squared loss",
                "--target y --inputs x --break-test 9 --ridge 1|a ridge is not",
                "--target y --inputs x --break-test 9 --penalty 1|a penalty is not",
                "--target y --inputs x --break-test 9 --break-cost 9|a break cost is not",
                "--target y --inputs x --break-test 9 --layers 0|needs a neuron",
                "--target y --inputs x --break-test 0|--break-test",
                "--target y --inputs x --bootstrap 99 --break-cost 9|instead of --break-cost",
                "--target y --inputs x --break-test 9 --level 0.9|--level belongs to",
                "--target y --inputs x --errors robust --seed 1|--seed belongs to"
            })
    void refusesWhatWouldBeInvalid(String options, String reason) {
        Run.of("", "fit " + options, TABLE).refuses(reason);
    }

    @Test
    void refusesBeforeASearchThatWouldNotEnd() {
        Run.of(Run.hardTable(), "fit - --target y --time-limit none --errors classical")
                .refuses("zero-one");
    }

    @Test
    void aTestWithoutTimeClaimsNothing() {
        Run run = Run.of("", "fit --target y --inputs x,z,u --layers 3 --time-limit 0.2 --break-test 99", TABLE);
        run.notes("99 of 99 refits unfinished");
        assertTrue(run.out().contains("p <= 1."), run.out());
    }

    @Test
    void aBreakCostHasErrorsForEveryPiece() {
        String table = IntStream.range(0, 1200)
                .mapToObj(x -> x + "," + (x / 3 % 2 * 100 + x % 3))
                .collect(Collectors.joining("\n", "x,y\n", "\n"));
        String command = "fit - --target y --break-cost 50 --errors classical";
        Run.of(table, command).prints("The table leaves out 380 regions", "t has 800 degrees");
        // Each piece has three rows and a variance of 1.
        assertEquals(
                400, Run.of(table, command + " --json").json("regions").split("\"se\": 0.57735026919", -1).length - 1);
    }
}
