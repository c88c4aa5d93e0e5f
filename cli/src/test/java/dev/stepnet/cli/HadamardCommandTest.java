package dev.stepnet.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HadamardCommandTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "sylvester 8, inner_product_d6",
        "sylvester 8 --on grid, sylvester_grid8",
        "pseudo-noise 4 --on cube, pseudo_noise_cube_d4",
        "pseudo-noise 8 --polynomial 1+x+x^3, pseudo_noise_cube_d6",
        "pseudo-noise 16 --on grid, pseudo_noise_grid16"
    })
    void writesTheKnownTables(String arguments, String name) throws IOException {
        try (InputStream known = getClass().getResourceAsStream("hadamard/" + name + ".csv")) {
            assertEquals(
                    new String(known.readAllBytes(), UTF_8).lines().toList(),
                    Run.of("", "hadamard " + arguments).result().lines().toList());
        }
    }

    @Test
    void printsThePapersBoundOnlyWhereItIsTrue() {
        Path out = folder.resolve("f.csv");
        Run.of("", "hadamard pseudo-noise 16 --out", out).prints("x^4 + x + 1", "at least 1.46", "gives 1.\n");
        Run run = Run.of("", "hadamard sylvester 2 --json --out", out);
        assertEquals("1", run.json("lower_bound"));
        assertEquals("null", run.json("paper_bound"));
        Run.of("", "hadamard sylvester 2").notes("only from order 4");
    }

    @Test
    void readsAMatrixInItsCommonForms() throws IOException {
        String table = Run.of("", "hadamard sylvester 2").result();
        for (String matrix : List.of("1,1\n1,-1", "\ufeff# two\r\n++\r\n\r\n+-\r\n", "[[1.0 +1e0]\n[1;\t-1.]]")) {
            assertEquals(table, Run.of(matrix, "hadamard --matrix -").result());
        }
        Path wide = Files.writeString(folder.resolve("wide.txt"), "+ +\n+ -\n", UTF_16);
        assertEquals(table, Run.of("", "hadamard --matrix", wide).result());
    }

    @Test
    void takesAnOrderThatIsNoPowerOfTwo() {
        String residues = "-+-+++---+-";
        String paley = IntStream.range(0, 11)
                .mapToObj(shift -> "+" + residues.substring(shift) + residues.substring(0, shift))
                .collect(Collectors.joining("\n", "+".repeat(12) + "\n", ""));
        List<String> lines =
                Run.of(paley, "hadamard --matrix -").result().lines().toList();
        assertEquals(145, lines.size());
        assertEquals("1,0,1,1,1,0,1,1,1", lines.get(144));
    }

    @Test
    void namesTheFaultInAMatrix() {
        Run.of("++++\n+-+-\n++--\n++--", "hadamard --matrix -").refuses("rows 3 and 4 differ in 0 of 4 places");
        Run.of("++\n+", "hadamard --matrix -").refuses("row 2 has length 1");
        Run.of("1 1\n\n1 0", "hadamard --matrix -").refuses("line 3: '0' is no entry");
        Run.of("", "hadamard --matrix -").refuses("from 2 to 1024, not 0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sylvester 12 | such as 8 or 16",
                "sylvester 1 | from 2 to 1024",
                "sylvester 2048 | from 2 to 1024",
                "sylvester | name a KIND and an ORDER",
                "paley 12 | --matrix FILE",
                "sylvester 4 --on line | cube or grid",
                "sylvester 4 --json | give --out a file",
                "sylvester 4 --matrix - | takes the place",
                "sylvester 4 --polynomial x^2+x+1 | pseudo-noise alone",
                "pseudo-noise 16 --polynomial x^4+x^3+x^2+x+1 | period 5, not 15; try x^4 + x + 1",
                "pseudo-noise 16 --polynomial x^3+x+1 | degree 4",
                "pseudo-noise 16 --polynomial x^36+x+1 | degree 4",
                "pseudo-noise 16 --polynomial x^4+x+x+1 | x twice",
                "pseudo-noise 16 --polynomial 19 | a sum of terms"
            })
    void refusesBadArguments(String arguments, String message) {
        Run.of("", "hadamard " + arguments).refuses(message);
    }
}
