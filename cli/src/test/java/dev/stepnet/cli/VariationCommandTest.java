package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VariationCommandTest {
    private static final String XOR = "a,b,f\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n";

    private static String hadamard(String arguments) {
        return Run.of("", "hadamard " + arguments).result();
    }

    @Test
    void reportsTheVariationBesideItsBounds() {
        Run run = Run.of(hadamard("sylvester 4"), "variation - --target f --max-weight 0.5 --json");
        assertEquals("\"optimal\"", run.json("status"));
        assertEquals("2.2", run.json("variation"));
        assertEquals("12", run.json("max_correlation"));
        assertEquals("5", run.json("least_perceptrons"));
        assertEquals("3882", run.json("perceptrons_at_most"));
        assertEquals("null", run.json("random_function"));
    }

    @Test
    void zeroAndOneAreNumbersUnlessOneIsNamedPositive() {
        Run.of(XOR, "variation - --target f").prints("The variation is 1,");
        Run.of(XOR, "variation - --target f --positive 1").prints("The variation is 2,", "at least 2 perceptrons");
        Run.of("a,f\n1,0\n2,0\n", "variation - --target f").prints("The variation is 0,", "0 neurons");
    }

    @Test
    void theSavedNetworkGivesTheFunctionBack(@TempDir Path folder) {
        Path model = folder.resolve("network.json");
        String table = "a,f\n1,no\n2,yes\n3,no\n";
        Run.of(table, "variation - --target f --out", model).notes("Saved the model");
        Run.of("a\n2\n3\n", "predict", model, "-").prints(",yes\n3,", ",no\n");
    }

    @Test
    void aStoppedRunGivesBounds() {
        String grid = hadamard("sylvester 16 --on grid");
        Run run = Run.of(grid, "variation - --target f --time-limit 0 --json");
        assertEquals("\"time_limit\"", run.json("stopped_by"));
        assertEquals("null", run.json("max_correlation"));
        assertEquals("256", run.json("max_correlation_at_most"));
        run.notes("--time-limit");
        Run.of(grid, "variation - --target f --time-limit 0")
                .prints("The variation is between 1 and ", "at least 2.79, with probability at least 0.99");
    }

    @Test
    void refusesBadInput() {
        Run.of("x,f\n0,1\n5,NA\n1,1\n0,-1\n", "variation - --target f").refuses("line 2 and line 5");
        Run.of(XOR, "variation - --target f --inputs=").refuses("there is no input");
        Run.of(XOR, "variation - --target f --max-weight 0").refuses("--max-weight");
        Run.of(XOR, "variation - --target f --json --out -").refuses("standard output");
    }
}
