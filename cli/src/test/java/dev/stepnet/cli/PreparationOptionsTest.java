package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreparationOptionsTest {
    private static final String GAPS = "x,site,y\n1,a,0\n2,b,0\n3,,0\n7,a,10\n8,b,10\n,a,30\n,b,30\n";

    /** Two of the six rows above 4 are positive, and they are the only ones. */
    private static final String RARE = "x,y\n" + "1,no\n".repeat(14) + "5,no\n".repeat(4) + "5,yes\n".repeat(2);

    @TempDir
    Path folder;

    @Test
    void rulesSayWhereAMissingValueGoes() {
        Run.of(GAPS, "fit - --target y --inputs x --missing keep --layers 2")
                .prints("over 7 rows", "is missing", "A missing value counts as 3 for x.");
        Run.of(GAPS.replace(",30", ",0"), "fit - --target y --inputs x --missing keep")
                .prints("0 (x <= 5 or missing) 5 0", "1 x > 5 2 10");
    }

    @Test
    void predictAndReportCoverEveryRow() throws IOException {
        Path model = folder.resolve("m.json");
        Path page = folder.resolve("m.html");
        Run.of(GAPS, "fit - --target y --all-columns --missing keep --layers 2 --out", model)
                .result();
        assertEquals(
                List.of("0", "0", "0", "10", "10", "30", "30"),
                Run.of(GAPS, "predict", model, "-")
                        .result()
                        .lines()
                        .skip(1)
                        .map(line -> line.replaceAll(".*,", ""))
                        .toList());
        Run.of("", "show", model).prints("--missing keep");
        Run.of(GAPS, "report", model, "-", "--out", page).result();
        assertTrue(Files.readString(page).contains("7 rows"));
        assertTrue(Files.readString(page).contains("A missing value counts as 3 for x"));
    }

    @Test
    void balanceMakesARareLabelWorthPredicting() throws IOException {
        Run.of(RARE, "fit - --target y").prints("2 errors in 20 rows");
        Path same = Files.writeString(folder.resolve("same.csv"), RARE);
        // Each of the four wrong rows weighs about 20 / 36.
        Run.of(RARE, "fit - --target y --balance --test", same)
                .prints("6 yes", "Total zero-one loss 2.2224 over 20 rows, with the labels balanced.");
        Run json = Run.of(RARE, "fit - --target y --balance --json --test", same);
        assertTrue(json.json("test").contains("2.2224"), json.out());
        assertEquals(
                "1",
                Run.of(RARE, "select - --target y --balance --up-to 1 --folds 2 --json")
                        .json("chosen"));
    }

    @Test
    void modelsThatFillDifferentlyAreNotCompared() {
        Path keeps = folder.resolve("keeps.json");
        Path drops = folder.resolve("drops.json");
        Run.of(GAPS, "fit - --target y --missing keep --out", keeps).result();
        Run.of(GAPS, "fit - --target y --missing drop --out", drops).result();
        Run.of("", "equal", keeps, drops).refuses("treat a missing 'x' differently");
        Run.of("", "equal", keeps, keeps).result();
    }

    @Test
    void badOptionsAreRefusedByName() {
        Run.of(GAPS, "fit - --target y --missing mean").refuses("--missing must be drop or keep");
        Run.of(GAPS, "fit - --target y --exclude x --inputs site").refuses("--exclude changes the default inputs");
        Run.of(GAPS, "select - --target y --up-to 1 --balance").refuses("--balance weights two labels");
    }
}
