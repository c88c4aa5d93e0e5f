package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CountsOptionTest {
    /** The one row of the third site never occurred. */
    private static final String GROUPED = """
            x,site,y,n
            1,a,no,19
            1,a,yes,1
            2,b,no,17
            2,b,yes,3
            ,a,no,2
            3,c,yes,0
            7,b,no,9
            7,b,yes,31
            9,b,no,6
            9,a,yes,44
            """;

    private static final String REPEATED = "x,site,y\n"
            + GROUPED.lines()
                    .skip(1)
                    .map(line -> (line.substring(0, line.lastIndexOf(',')) + "\n")
                            .repeat(Integer.parseInt(line.substring(line.lastIndexOf(',') + 1))))
                    .collect(Collectors.joining());

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {"", "--min-rows 35%", "--all-columns --missing keep", "--balance", "--layers 2 --min-rows 41"})
    void theResultIsThatOfTheRepeatedRows(String options) {
        Run expected = Run.of(REPEATED, ("fit - --target y --json " + options).strip());
        Run counted = Run.of(GROUPED, ("fit - --target y --json --counts n " + options).strip());
        for (String key : List.of("rows", "objective", "inputs", "regions")) {
            assertEquals(expected.json(key), counted.json(key), key);
        }
    }

    @Test
    void theModelRemembersTheCountsForOtherTables() throws IOException {
        Path table = Files.writeString(folder.resolve("t.csv"), GROUPED);
        Path model = folder.resolve("m.json");
        Path page = folder.resolve("m.html");
        Run.of("", "fit --target y --counts n", table, "--test", table, "--out", model)
                .prints("19 errors in 130 rows", "Held out: 19 errors in 130 rows");
        Run.of("", "show", model).prints("--counts n");
        Run.of("", "report", model, table, "--out", page).result();
        assertTrue(Files.readString(page).contains("19 errors in 130 rows"));
        assertTrue(Files.readString(model).contains("\"version\": 2"));
    }

    @Test
    void theBareSelectHoldsOutOccurrences() {
        Run.of(GROUPED, "select - --target y --counts n --max-size 6").prints("loss on 132 rows", "--counts n");
    }

    @Test
    void aCheckpointKnowsCountsFromWeights() throws IOException {
        Path table = Files.writeString(folder.resolve("t.csv"), GROUPED);
        Path saved = folder.resolve("saved");
        Run.of("", "fit --target y --counts n", table, "--checkpoint", saved).result();
        Run.of("", "fit --target y --inputs x --counts n", table, "--checkpoint", saved)
                .result();
        Path positive = Files.writeString(folder.resolve("p.csv"), GROUPED.replace("3,c,yes,0\n", ""));
        Run.of("", "fit --target y --weights n", positive, "--checkpoint", saved)
                .refuses("other data");
    }

    @Test
    void wholeWeightsGetAPointerWhereTheEvidenceMatters() {
        String weighted = "- --target y --weights n ";
        assertTrue(Run.of(GROUPED, "select " + weighted + "--up-to 1").err().contains("use --counts"));
        assertTrue(Run.of(GROUPED, "fit " + weighted + "--bootstrap 39").err().contains("use --counts"));
        assertFalse(Run.of(GROUPED, "fit " + weighted + "--layers 1").err().contains("--counts"));
        assertFalse(Run.of(GROUPED.replace(",44", ",44.5"), "select " + weighted + "--up-to 1")
                .err()
                .contains("--counts"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2.5        | --counts n             | the count '2.5' is not a whole number
            -1         | --counts n             | the count '-1' is not a whole number
            many       | --counts n             | many
            1000000000 | --counts n             | add up to more than the limit
            44         | --counts m             | no column 'm'
            44         | --counts y             | already the target
            44         | --counts n --weights n | already the weights
            """)
    void badCountsAreRefused(String count, String options, String message) {
        Run.of(GROUPED.replace(",44", "," + count), "fit - --target y " + options)
                .refuses(message);
    }

    @Test
    void aTableThatNeverOccurredIsRefused() {
        Run.of("x,y,n\n1,2,0\n2,3,0\n", "fit - --target y --counts n").refuses("the count is 0 in every usable row");
    }
}
