package dev.stepnet.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole command, with case lists of its own and no peers' scripts. */
class MainTest {
    @TempDir
    Path home;

    private final StringWriter text = new StringWriter();

    @BeforeEach
    void writeTable() throws IOException {
        Files.createDirectory(home.resolve("cases"));
        Files.writeString(home.resolve("xor.csv"), "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n");
    }

    private int run(String suite, String cases, String... options) throws IOException {
        Files.writeString(home.resolve("cases/" + suite + ".txt"), cases);
        PrintWriter out = new PrintWriter(text);
        String[] args = Stream.concat(Stream.of(home.toString(), suite), Stream.of(options))
                .toArray(String[]::new);
        return Main.command(home).setOut(out).setErr(out).execute(args);
    }

    private void assertPrinted(String expected) {
        assertTrue(text.toString().contains(expected), text.toString());
    }

    @Test
    void measuresStepnetAndShowsMissingPeersAsAbsent() throws IOException {
        assertEquals(0, run("neuron", "xor table=xor.csv optimum=1\nother table=none.csv", "--only", "xor"));
        assertPrinted("| xor | 4 x 2 | stepnet | proved | 1 | 1 | ");
        assertPrinted("| xor |  | HiGHS | absent | ");
        assertPrinted("| xor |  | ddalpha | absent | ");
    }

    @Test
    void failsWhenStepnetContradictsACase() throws IOException {
        assertEquals(1, run("scale", "xor table=xor.csv layers=2 heap=64m optimum=1"));
        assertPrinted("| stepnet | wrong: none is below 1 | 0 | 0 | ");
    }

    @Test
    void refusesAMissingTableBeforeMeasuring() throws IOException {
        assertEquals(2, run("scale", "xor table=xor.csv\nother table=none.csv"));
        assertPrinted("has no none.csv");
        assertFalse(text.toString().contains("|"));
    }
}
