package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectCommandTest {
    private static final String NILE = "../examples/nile.csv --target flow";

    @TempDir
    Path folder;

    @Test
    void savesTheModelThatFitGivesForTheChosenWidth() throws IOException {
        Path chosen = folder.resolve("chosen.json");
        Run.of("", "select " + NILE + " --up-to 3 --min-rows 15 --out", chosen)
                .prints(
                        "0 2835157 optimal 2 1318.24\n",
                        "1 1597457 optimal 4 1270.08 <- chosen",
                        "Chose width 1 by the least BIC");
        assertEquals(Run.of("", "fit " + NILE + " --min-rows 15 --out -").result(), Files.readString(chosen));
    }

    @Test
    void eachStepOfThePathIsAFitWithItsScores() {
        Run run = Run.of("", "select " + NILE + " --up-to 2 --by cv --folds 4 --seed 7 --json");
        assertEquals("1", run.json("chosen"));
        assertEquals("\"optimal\"", run.json("status"));
        assertEquals("100", run.json("held_out_rows"));
        for (String key :
                "width parameters bic held_out_loss status objective lower_bound gap nodes seconds".split(" ", -1)) {
            assertEquals(3, run.json("path").split("\"" + key + "\"", -1).length - 1, key);
        }
    }

    @Test
    void choosesAPenaltyAndSavesItsFit() throws IOException {
        Path chosen = folder.resolve("chosen.json");
        Run run = Run.of("", "select " + NILE + " --penalty 100,20000,2000 --json --out", chosen);
        assertEquals("2000", run.json("chosen_penalty"));
        assertEquals(
                Run.of("", "fit " + NILE + " --penalty 2000 --out -").result(),
                Files.readString(chosen).replaceAll("(?s),\n    \"validation\".*?\n    }", ""));
    }

    @Test
    void saysWhenTheChoiceIsAtTheEdgeOrUnproven() {
        Run.of("", "select " + NILE + " --up-to 1").notes("raise --up-to");
        Run late = Run.of(Run.hardTable(), "select - --target y --up-to 2 --time-limit 0.3 --json");
        assertEquals("\"time_limit\"", late.json("stopped_by"));
        late.notes("raise --time-limit");
        Run.of("", "select " + NILE + " --penalty 1e9,1e8").notes("try lesser ones");
        Run.of("", "select " + NILE + " --penalty 1000,10").notes("a greater one might");
    }

    @Test
    void saysWhenNothingCouldBeScored() {
        Run.of("", "select " + NILE + " --up-to 2 --by cv --time-limit 0 --quiet")
                .prints("unfinished <- chosen", "no cross-validation was finished", "the choice might change");
        Run.of("x,y\n1,5\n", "select - --target y --up-to 1").prints("BIC needs more rows than parameters");
        Run.of("x,y\n1,5\n", "select - --target y --up-to 1 --by cv").refuses("needs more rows");
    }

    @Test
    void aPerfectFitHasNoNumberForItsBic() {
        String steps = "x,y\n1,2\n2,2\n3,2\n4,7\n5,7\n6,7\n";
        Run.of(steps, "select - --target y --up-to 2").prints("1 0 optimal 4 perfect fit <- chosen");
        assertTrue(
                Run.of(steps, "select - --target y --up-to 2 --json").result().contains("\"bic\": null"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                --up-to 2 --penalty auto          | only one of
                --up-to -1                        | --up-to must be a whole number from 0
                --up-to 2 --by aic                | --by must be bic or cv
                --up-to 2 --by bic --folds 3      | use --by cv
                --up-to 2 --folds 101             | use fewer folds
                --up-to 2 --time-order --seed 1   | leave out --seed
                --penalty 3,,4                    | --penalty must be a number above 0
                --penalty auto --shortcut         | leave out --shortcut
                """)
    void refuses(String options, String message) {
        Run.of("", "select " + NILE + " " + options).refuses(message);
    }
}
