package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManyBreaksTest {
    @TempDir
    Path folder;

    private static String series(int rows, IntUnaryOperator target) {
        return IntStream.range(0, rows)
                .mapToObj(row -> row + "," + target.applyAsInt(row) + "\n")
                .collect(Collectors.joining("", "x,y\n", ""));
    }

    private static String noisySteps(int outlier) {
        Random random = new Random(1);
        return series(
                900,
                row -> row / 15 % 2 * 100 + (int) Math.rint(5 * random.nextGaussian()) + (row == 37 ? outlier : 0));
    }

    @Test
    void aModelOfAThousandBreaksIsSavedShownAppliedAndDrawn() throws IOException {
        Path table = Files.writeString(folder.resolve("t.csv"), series(3003, row -> row / 3 % 2 * 10 + row % 3));
        Path model = folder.resolve("m.json");
        Run.of("", "fit --target y --break-cost 5", table, "--out", model)
                .prints(
                        "x > 2999.5",
                        "... and 981 more between these; --json lists all 1001 regions and 1000 breaks",
                        "Total squared loss 2002 over 3003 rows. With the break cost, 7002.",
                        "no step function of any number of breaks, at a cost of 5 each, does better");
        assertTrue(Files.size(model) < 300_000);
        Run shown = Run.of("", "show", model);
        shown.prints("--target y --inputs x --loss squared --break-cost 5");
        assertTrue(shown.out().lines().count() < 40);
        Run.of("", "show --json", model).prints("{\"region\": 500, \"rule\": \"1499.5 < x <= 1502.5\", \"law\": \"1\"");
        assertEquals(
                "x,region,prediction\n1503,501,11\n-9,0,1\n1502.5,500,1\n9999,1000,1\n",
                Run.of("x\n1503\n-9\n1502.5\n9999\n", "predict", model, "-").result());
        Path page = folder.resolve("m.html");
        Run.of("", "report", model, table, "--out", page).result();
        assertTrue(Files.readString(page).contains("The training rows lie in 1,001 regions."));
    }

    @Test
    void selectCountsTheBreaksOfALongSeriesAndPrintsItsFit() throws IOException {
        Path table = Files.writeString(folder.resolve("t.csv"), noisySteps(5000));
        Run.of("", "select --target y", table)
                .prints("Chose 59 breaks", "The series has 1 outlier, so the loss is absolute", "--min-rows 8");
        Run chosen = Run.of("", "select --target y --json", table);
        String command = chosen.json("command").replace("\"", "").replace("stepnet fit", "fit");
        Run again = Run.of("", command + " --json");
        assertEquals(chosen.json("objective"), again.json("objective"));
        assertEquals(chosen.json("breaks"), again.json("breaks"));
    }

    @Test
    void aLossThatWasNamedIsKeptWithAWarning() {
        Run run = Run.of(noisySteps(5000), "select - --target y --break-cost auto --loss squared");
        run.prints("Total squared loss");
        run.notes("The series has 1 outlier, which squared loss may set apart by breaks.");
    }

    @Test
    void theChoiceBySizeStaysForOtherTablesAndOnRequest() {
        String unordered = IntStream.range(0, 600)
                .mapToObj(row -> row * 37 % 101 + "," + row % 7 + "\n")
                .collect(Collectors.joining("", "x,y\n", ""));
        assertFalse(
                Run.of(unordered, "select - --target y --time-limit 2").result().contains("break cost"));
        Run.of(noisySteps(0), "select - --target y --max-size 3").prints("Held-out squared loss");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fit --break-cost 0                       | --break-cost
            fit --break-cost 1 --layers 2            | leave out --layers
            fit --break-cost 1 --loss max            | not max
            fit --break-cost 1 --ridge 1             | a ridge
            select --break-cost 1,x                  | --break-cost
            select --break-cost auto --up-to 3       | leave out --up-to
            select --break-cost auto --folds 3       | leave out --folds
            select --break-cost auto --loss max      | not max
            select --break-cost auto --continuous    | --continuous
            select --break-cost auto --common x      | common columns
            """)
    void whatDoesNotSuitIsRefusedByName(String command, String message) {
        Run.of(noisySteps(0), command + " - --target y").refuses(message);
    }
}
