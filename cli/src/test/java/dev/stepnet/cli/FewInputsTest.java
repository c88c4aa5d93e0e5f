package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.junit.jupiter.api.Test;

class FewInputsTest {
    /** The label is b + e > 100, and the other four columns are noise. */
    private static String table() {
        Random random = new Random(5);
        StringBuilder text = new StringBuilder("a,b,c,d,e,f,y\n");
        for (int row = 0; row < 120; row++) {
            int[] x = random.ints(6, 0, 100).toArray();
            for (int value : x) {
                text.append(value).append(',');
            }
            text.append((x[1] + x[4] > 100) ^ (row % 15 == 0) ? 1 : 0).append('\n');
        }
        return text.toString();
    }

    @Test
    void theVerdictNamesTheClass() {
        Run.of(table(), "fit - --target y --max-inputs 2")
                .prints("no linear rule with at most 2 of the 6 inputs does better");
        Run.of(table(), "fit - --target y --max-inputs 1 --layers 2")
                .prints("in one layer with at most 1 of the 6 inputs in each neuron does better");
        Run.of(table(), "fit - --target y --inputs b,e --max-inputs 2").prints("no linear rule does better");
    }

    @Test
    void theVerdictNamesCommonSlopesAndTheRidge() {
        Run.of(table(), "fit - --target y --loss squared --inputs b --common e --ridge 2")
                .prints("no fit of up to 1 break with common slopes for e and a ridge of 2 does better");
    }

    @Test
    void aStopOnManyInputsSuggestsFewer() {
        Run.of(table(), "fit - --target y --time-limit 0").notes("With 6 inputs, try --max-inputs 3");
        Run.of(table(), "fit - --target y --max-inputs 4 --time-limit 0").notes("A lower --max-inputs");
    }

    @Test
    void selectFindsHowManyColumnsMatter() {
        String select = "select - --target y --up-to 1 --json --inputs-up-to ";
        assertEquals("2", Run.of(table(), select + "3").json("chosen_max_inputs"));
        assertEquals("2", Run.of(table(), select + "2 --by cv").json("chosen_max_inputs"));
        Run edge = Run.of(table(), "select - --target y --up-to 1 --inputs-up-to 2");
        edge.prints("Chose width 1 with --max-inputs 2", "charges for the choice of columns");
        edge.notes("raise --inputs-up-to");
    }

    @Test
    void contradictoryOptionsAreRefused() {
        Run.of(table(), "select - --target y --inputs-up-to 2").refuses("needs --up-to");
        Run.of(table(), "select - --target y --inputs-up-to 2 --penalty 1").refuses("needs --up-to");
        Run.of(table(), "select - --target y --up-to 1 --inputs-up-to 0").refuses("--inputs-up-to");
        Run.of(table(), "select - --target y --up-to 1 --inputs-up-to 2 --max-inputs 1")
                .refuses("only one");
    }
}
