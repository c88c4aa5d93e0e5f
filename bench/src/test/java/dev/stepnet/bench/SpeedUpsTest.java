package dev.stepnet.bench;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SpeedUpsTest {
    private final SpeedUps speedUps = new SpeedUps(100);

    private void add(String name, double cold, double warm, String highs, String ddalpha) {
        speedUps.add(
                Case.parse(name + " table=t"),
                cold,
                warm,
                Map.of(Peer.HIGHS, Measurement.parse(highs), Peer.DDALPHA, Measurement.parse(ddalpha)));
    }

    private void assertPrints(String expected) {
        StringWriter text = new StringWriter();
        Markdown report = new Markdown(new PrintWriter(text));
        speedUps.printTable(report);
        speedUps.printMeans(report);
        assertTrue(text.toString().contains(expected), text.toString());
    }

    @Test
    void takesTheFasterPeerAndCountsACappedOneAsItsCap() {
        add("a", 1, 0.5, "capped seconds=100.4", "proved seconds=4");
        add("b", 1, 0.5, "capped seconds=101", "failed seconds=1");
        assertPrints("| a | ddalpha | 4 | 1 | 4 | 0.5 | 8 |");
        assertPrints("| b | none finished | 100 | 1 | > 100 | 0.5 | > 200 |");
        assertPrints("its cap: 20 over 2 tables. In a warm JVM: 40 over 2 tables.");
    }

    @Test
    void theMeanIncludesATableThatAPeerWins() {
        add("a", 1, 0.25, "proved seconds=8", "absent");
        add("b", 2, 2, "proved seconds=1", "absent");
        assertPrints("| b | HiGHS | 1 | 2 | 0.5 | 2 | 0.5 |");
        assertPrints("its cap: 2 over 2 tables. In a warm JVM: 4 over 2 tables.");
    }

    @Test
    void hasNoMeanIfStepnetLeftATableUnproved() {
        add("a", 1, 0.5, "proved seconds=4", "absent");
        add("b", Double.NaN, Double.NaN, "proved seconds=4", "absent");
        assertPrints("its cap: not known.");
    }
}
