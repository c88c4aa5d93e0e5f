package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContinuousFitTest {
    /** Flat up to 3.5, and then rising by 2. */
    private static final String HINGE = """
            x,z,day,site,y
            1,4,2020-03-01,a,0
            2,1,2020-03-02,b,0
            3,5,2020-03-03,a,0
            4,2,2020-03-04,b,1
            5,7,2020-03-05,b,3
            6,3,2020-03-06,a,5
            7,3,2020-03-07,a,7
            """;

    @TempDir
    Path folder;

    private static String model(String input) {
        return Run.of(HINGE, "fit - --target y --continuous --out - --inputs " + input)
                .result();
    }

    @Test
    void aSavedModelKeepsItsKnot() {
        Run.of(model("x"), "show -")
                .prints("The knot is at 3.5.", "no continuous broken line of up to 1 knot does better", "--continuous");
        assertEquals(
                "[{\"at\": 3.5, \"between\": [3, 4]}]",
                Run.of(model("x"), "show - --json").json("breaks"));
    }

    @Test
    void aKnotAmongDatesIsAMoment() {
        Run.of(model("day"), "show -").prints("The knot is at 2020-03-03 12:00:00.");
    }

    @Test
    void theReportDrawsNoJumpAndNoGap() throws IOException {
        Path table = Files.writeString(folder.resolve("t.csv"), HINGE.replace("a,7", "a,8"));
        Path model = folder.resolve("m.json");
        Path page = folder.resolve("m.html");
        Run.of("", "fit --target y --inputs x --continuous", table, "--out", model)
                .result();
        Run.of("", "report", model, table, "--out", page).result();
        String html = Files.readString(page);
        assertTrue(html.contains("The knot is at 3.6"));
        assertFalse(html.contains("prediction jumps") || html.contains("gap in which"));
    }

    @Test
    void aSelectionChoosesTheNumberOfKnots() {
        assertEquals(
                "1",
                Run.of(HINGE, "select - --target y --inputs x --common site --continuous --up-to 2 --json")
                        .json("chosen"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fit --target y                             | a continuous fit needs exactly one input
            fit --target y --inputs x --layers 2,2     | a continuous fit has one hidden layer
            fit --target y --inputs x --loss absolute  | --continuous needs --loss squared
            fit --target y --inputs x --ridge 1        | --continuous cannot be combined with
            fit --target y --inputs x --penalty 1      | --continuous cannot be combined with
            fit --target y --inputs x --no-base        | --continuous cannot be combined with
            fit --target y --inputs x --regressors z   | other columns can be common
            fit --target y --inputs x --common x       | cannot be common
            fit --target site --inputs x               | a continuous fit needs a target of numbers
            select --target y --inputs x               | leave out --continuous, or add --up-to
            """)
    void refuses(String command, String message) {
        Run.of(HINGE, command + " - --continuous").refuses(message);
    }
}
