package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class CountCommandTest {
    private static final String SQUARE = "a,b,name\n0,0,p\n0,1,q\n1,0,r\n1,1,s\n1,1.0,t\n";

    @Test
    void countsTheThresholdFunctionsOfTwoBits() {
        assertEquals("14", Run.of(SQUARE, "count - --json").json("separable_subsets"));
        Run.of(SQUARE, "count - --inputs a").prints("4 subsets of 5 rows", "2 distinct points");
    }

    @Test
    void aStoppedCountGivesBounds() {
        Run run = Run.of(Run.hardTable(), "count - --time-limit 0 --json");
        assertEquals("null", run.json("separable_subsets"));
        assertEquals("\"time_limit\"", run.json("stopped_by"));
        assertTrue(new BigInteger(run.json("at_least")).compareTo(new BigInteger(run.json("at_most"))) < 0);
        run.notes("--time-limit");
    }

    @Test
    void readsTablesAsFitDoes() {
        assertEquals("32", Run.of(SQUARE, "count - --inputs NAME --json").json("separable_subsets"));
        Run.of("Title\na:b\n1:5\n2:5\n3:5\n", "count - --separator : --categories a")
                .prints("8 subsets of 3 rows");
    }

    @Test
    void needsNumbers() {
        Run.of("name\np\n", "count -").refuses("there is no input");
    }
}
