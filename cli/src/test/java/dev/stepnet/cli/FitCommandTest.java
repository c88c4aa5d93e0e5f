package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FitCommandTest {
    private static final String PENGUINS = "../examples/penguins.csv";
    private static final String STAIRS = "x,y,w\n1,0,1\n2,0,1\n3,5,1\n4,5,1\n5,9,1\n6,11,3\n";

    @TempDir
    Path folder;

    @Test
    void fitShowAndPredictAgreeOnPenguins() {
        Path model = folder.resolve("m.json");
        Run fit = Run.of("", "fit " + PENGUINS + " --target sex --inputs bill_depth_mm,body_mass_g --out", model);
        fit.prints("29 errors in 333 rows", "no linear rule does better.", "bill_depth_mm + ", " * body_mass_g > ");
        fit.notes("Dropped 11 of 344 rows");
        String table = fit.out().substring(0, fit.out().indexOf("Searched"));
        assertTrue(Run.of("", "show", model).result().startsWith(table));

        long errors = Run.of("", "predict", model, PENGUINS)
                .result()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .filter(cells -> !cells[6].equals("NA") && !cells[6].equals(cells[9]))
                .count();
        assertEquals(29, errors);
    }

    @Test
    void findsTheNilesBreak() {
        Run.of("", "fit ../examples/nile.csv --target flow --min-rows 14.5%")
                .prints(
                        "year <= 1898.5 28 1097.75",
                        "year > 1898.5 72 849.972",
                        "no step function of up to 1 break with at least 15 rows in each occupied region does better");
    }

    @Test
    void aPenaltyIsShownApartFromTheLoss() {
        // The step shrinks from 4 to 3, which leaves each row off by 0.5.
        String step = "x,y\n1,0\n2,0\n3,4\n4,4\n";
        String model = Run.of(step, "fit - --target y --penalty 2 --out -").result();
        Run.of(model, "show -")
                .prints("Total squared loss 1 over 4 rows. With the penalty, 7.", "--penalty 2 --loss squared");
        assertEquals(
                "\"logistic\"",
                Run.of("x,y\n1,a\n2,a\n3,b\n", "fit - --target y --penalty 0.1 --json")
                        .json("loss"));
    }

    @Test
    void aWidePenalisedModelIsASumOfSteps() {
        Run.of(
                        "a,b,y\n0,0,1\n0,1,9\n0,2,4\n1,0,16\n1,1,2\n1,2,30\n2,0,7\n2,1,21\n2,2,11\n",
                        "fit - --target y --penalty 0.5")
                .prints("output = ", "+ h4 * (");
    }

    @Test
    void printsTheContractsKeys() {
        Run run = Run.of(STAIRS, "fit - --target y --weights w --layers 2 --json");
        assertEquals("\"optimal\"", run.json("status"));
        assertEquals("6", run.json("rows"));
        assertEquals("[\"x\"]", run.json("inputs"));
        assertEquals(0, Double.parseDouble(run.json("gap")), 1e-9);
        assertEquals(3, Double.parseDouble(run.json("lower_bound")), 1e-8);
        run.prints("\"objective\": 3,", "\"nodes\": ", "\"seconds\": ", "2.5 < x <= 4.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --layers 0                   | no constant does better
            --layers 0 --shortcut        | no linear law in x does better
            --layers 2,1                 | no network of widths up to 2,1 does better
            --no-base                    | no network of one neuron with a base of 0 does better
            --regressors w               | no fit of up to 1 break with laws linear in w does better
            --loss max --weights w       | weighted by w
            --loss huber:1               | (to a relative 1e-6)
            --positive 5 --loss logistic | (p = 0.5)
            --positive 5.0 --layers 2    | 0 errors in 6 rows
            """)
    void wordsEachClassTruly(String options, String expected) {
        Run.of(STAIRS, "fit - --target y --inputs x " + options).prints(expected);
    }

    @Test
    void lawsKeepTheDigitsThatOffsetsNeed() {
        Run.of("x,y\n1,1000000000.1\n2,1000000000.1\n3,1000000000.2\n", "fit - --target y")
                .prints(" 1000000000.1 ", " 1000000000.2 ");
        Run.of("x,y\n3000000000,0\n3000000003,1\n3000000006,2\n", "fit - --target y --layers 0 --shortcut")
                .prints("0.3333333333333 * x - 1000000000 ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--target sex", "--target flipper_length_mm --shortcut --min-rows 10"})
    void theFileIsTheSameForAnyRowOrderAndThreadCount(String options) throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(Path.of(PENGUINS)));
        String command = "fit - --inputs bill_depth_mm,body_mass_g --out - " + options + " --threads";
        String first = Run.of(String.join("\n", lines), command, 1).result();
        Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
        assertEquals(first, Run.of(String.join("\n", lines), command, 3).result());
        Run.of(first, "show -").prints("Optimal");
    }

    @Test
    void aStoppedRunIsAResultWithAdvice() {
        Run run = Run.of(Run.hardTable(), "fit - --target y --time-limit 0 --json");
        assertEquals("\"stopped\"", run.json("status"));
        assertEquals("\"time_limit\"", run.json("stopped_by"));
        run.notes("raise --time-limit");
        assertEquals(
                "",
                Run.of(Run.hardTable(), "fit - --target y --time-limit 0 --quiet")
                        .err());
    }

    @Test
    void anInterruptedRunSavesItsModel() {
        Interrupts interrupts = new Interrupts();
        interrupts.request();
        Path model = folder.resolve("m.json");
        Run.of(interrupts, Run.hardTable(), "fit - --target y --time-limit none --out", model)
                .prints("Stopped by an interrupt, not proven optimal");
        assertEquals("\"interrupted\"", Run.of("", "show --json", model).json("stopped_by"));
    }

    @Test
    void namesWithCommasAreQuoted() {
        Run.of("\"mass, g\",bar 5\",y\n1,0,0\n2,0,1\n", "fit - --target y --inputs", "bar 5\", \"mass, g\"")
                .prints("from \"bar 5\"\"\" and \"mass, g\"", "\"mass, g\" <= 1.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            --layers 2,-1              | --layers must be
            --layers 257               | from 1 to 256
            --layers 1e999999999       | --layers: '1e999999999' has an exponent
            --min-rows 7               | --min-rows 7 is more than the number of usable rows, 6
            --min-rows 101%            | --min-rows must be
            --min-rows 1.5             | --min-rows must be
            --loss hinge               | --loss: 'hinge' is no loss
            --loss quantile:1          | between 0 and 1
            --loss zero-one            | --positive
            --loss squared --positive 5| --positive
            --time-limit soon          | --time-limit must be
            --time-limit -1            | --time-limit must be
            --gap 1                    | --gap must be
            --threads 0                | --threads must be
            --regressors y             | cannot predict itself
            --inputs x,x               | 'x' twice
            --inputs=                  | there is no input
            --out absent/m.json        | cannot write absent/m.json
            --out - --json             | both need standard output
            --shortcat                 | Did you mean --shortcut
            """)
    void refusesBadOptions(String options, String expected) {
        Run.of(STAIRS, "fit - --target y " + options).refuses(expected);
    }

    @Test
    void neverOverwritesItsInput() throws IOException {
        Path data = Files.writeString(folder.resolve("d.csv"), STAIRS);
        Run.of("", "fit --target y", data, "--out", folder.resolve("./d.csv")).refuses("would overwrite");
        assertEquals(STAIRS, Files.readString(data));
    }
}
