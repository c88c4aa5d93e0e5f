package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.Model;
import dev.stepnet.io.Prediction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every command says, and gives, either the mean of a Poisson model or its logarithm. */
class PoissonCommandsTest {
    private static final String STEP = "x,n\n1,1\n2,3\n3,19\n4,21\n";
    private static final String DOUBLING = "x,n\n0,1\n1,2\n2,4\n3,8\n";
    private static final String FIT = "fit - --target n --loss poisson";

    @TempDir
    Path folder;

    private Path model(String table, String options) {
        Path file = folder.resolve("model.json");
        Run.of(table, FIT + options + " --out", file).result();
        return file;
    }

    private Path table(String text) throws IOException {
        return Files.writeString(folder.resolve("table.csv"), text);
    }

    @Test
    void constantLawsAreShownAsMeansAndSlopingOnesAsLogarithms() {
        Run.of(STEP, FIT).prints("rows mean loss", "x <= 2.5 2 2 ", "x > 2.5 2 20 ");
        Run.of(DOUBLING, FIT + " --layers 0 --shortcut").prints("log-mean", "0.693147 * x", "exp(log-mean)");
        Run.of("x,n\n1,0\n2,0\n3,5\n", FIT).prints("x <= 2.5 2 about 0 ");
        Run.of("x,n\n1,1000000100\n2,1000000200\n", FIT).prints("1000000100", "1000000200");
    }

    @Test
    void thePredictionIsTheMeanAndTheScoreItsLogarithm() throws IOException {
        Path model = model(DOUBLING, " --layers 0 --shortcut");
        String rows = "x\n5\n-2000\n2000\n";
        Run run = Run.of(rows, "predict --scores", model, "-");
        List<String> lines = run.out().lines().toList();
        String[] cells = lines.get(1).split(",", -1);
        assertEquals("x,region,prediction,score", lines.get(0));
        assertEquals(32, Double.parseDouble(cells[2]), 1e-6);
        assertEquals(Math.log(32), Double.parseDouble(cells[3]), 1e-6);
        assertTrue(lines.get(2).startsWith("-2000,0,0,-1386.") && lines.get(3).startsWith("2000,0,,1386."));
        assertTrue(run.err().contains("too large"));
        assertTrue(Run.of(rows, "predict --json", model, "-").out().contains("\"prediction\": null"));
        Prediction first = Model.load(model).predict(table(rows)).get(0).orElseThrow();
        assertEquals(Double.parseDouble(cells[2]), first.mean().orElseThrow());
        assertEquals(cells[2], first.toString());
    }

    /** A reader of version 1 must not take the output for the prediction. */
    @Test
    void theModelNeedsVersion2() throws IOException {
        assertTrue(Files.readString(model(STEP, "")).contains("\"version\": 2"));
    }

    @Test
    void aNegativeCountIsRefusedWithItsPlace() throws IOException {
        String negative = "x,n\n1,2\n2,-3\n";
        for (Run run : List.of(Run.of(negative, FIT), Run.of(STEP, FIT + " --test", table(negative)))) {
            assertTrue(run.err().contains("line 3, column 'n': poisson loss needs targets of 0 or more"), run.err());
            assertEquals("", run.out());
        }
    }

    @Test
    void heldOutRowsAreMeasuredAgainstTheMeans() throws IOException {
        Run.of(STEP, FIT + " --json --test", table(STEP)).prints("\"rmse\": 1,");
        String twice = STEP + STEP.substring(4);
        Run.of(twice + STEP.substring(4), "select - --target n --loss poisson --up-to 1 --by cv --folds 12")
                .prints("RMSE 1.2 ");
    }

    @Test
    void aChoiceBySizeGivesAScorecardOfLogMeans() {
        String rows = IntStream.range(0, 90)
                .mapToObj(i -> i % 10 + "," + i / 10 + "," + i % 7 + ","
                        + (i % 10 > 4 ? 5 : 1) * (i / 10 > 3 ? 4 : 1) * (i % 7 > 2 ? 3 : 1))
                .collect(Collectors.joining("\n", "a,b,c,n\n", "\n"));
        Run.of(rows, "select - --target n --loss poisson --max-size 7 --folds 3")
                .prints("Held-out poisson loss", "The sum is the log-mean", "above 4.5 +1.6");
    }

    @Test
    void commandsThatWorkOnTheOutputSaySo() {
        Path model = model(STEP, "");
        Path compiled = folder.resolve("compiled.json");
        assertTrue(Run.of("", "compile", model, "--out", compiled).err().contains("predicts its log-mean"));
        assertTrue(Run.of("", "equal", model, compiled).err().contains("do not make equal predictions"));
        assertTrue(Run.of("", "analyze", model).err().contains("its log-mean"));
    }

    @Test
    void theReportComparesTheCountsWithTheMeans() throws IOException {
        Path page = folder.resolve("report.html");
        Run.of("", "report", model(STEP, ""), table(STEP), "--out", page).result();
        assertTrue(Files.readString(page).contains("The root mean squared error is 1 "));
    }
}
