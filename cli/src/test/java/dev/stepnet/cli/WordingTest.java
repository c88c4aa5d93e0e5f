package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.io.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is printed does not mislead. */
class WordingTest {
    @TempDir
    Path folder;

    private static String table(String header, int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    @Test
    void aLogisticFitShowsItsLogOdds() {
        // The odds are 1/3 at 0, 1 at 1 and 3 at 2, so the log-odds are ln 3 (x - 1).
        Run run = Run.of(
                "x,y,n\n0,1,1\n0,0,3\n1,1,1\n1,0,1\n2,1,3\n2,0,1\n",
                "fit - --target y --weights n --loss logistic --layers 0 --shortcut");
        run.prints("log-odds", "1.09861 * x - 1.09861 ", "The probability of '1' is");
    }

    @Test
    void aLongRuleIsPrintedOnceWithATermToALine() {
        List<String> names = IntStream.range(0, 30).mapToObj(i -> "column" + i).toList();
        String weights = names.stream().map(name -> name + ":2").collect(Collectors.joining(","));
        String model =
                Models.of(all(weights + ";-7"), all(weights + ";1"), "").replace("[\"x\", \"z\"]", Json.line(names));
        Run run = Run.of(model, "show -");
        run.prints(
                " h0:\n 2 * column0\n + 2 * column1\n",
                " + 2 * column29\n > 7\n",
                " 0 not h0 0\n 1 h0 see below\n",
                "The law in region 1:\n 2 * column0\n");
        assertEquals(2, run.out().split("column29", -1).length - 1);
        assertTrue(run.out().lines().skip(1).allMatch(line -> line.length() < 80), run.out());
    }

    @Test
    void aColumnHasOneNumberFormat() {
        Run.of("x,y\n1e-13,0\n3.2e-13,4.2e-13\n4e-12,3.6e-9\n", "fit - --target y --layers 1")
                .prints("2.1e-13", "3.6e-9");
        Run run = Run.of("x,y\n1,0\n2,2e-7\n3,5\n4,5.000004\n", "fit - --target y");
        run.prints(" 2e-14\n", " 8e-12\n");
        Run.of(Models.of(all("x:1;-2.1e-13", "x:1;-3.6e-12"), all(";1", ";1"), ""), "show -")
                .prints("2.1e-13 < x <= 3.6e-12");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2001 Q2;2001 Q3;2001 Q4;2002 Q1",
                "Q3-1969;Q4-1969;Q1-1970;Q2-1970",
                "2020-09;2020-10;2020-11;2020-12",
                "2020m8;2020m9;2020m10;2020m11",
                "2020M08;2020M09;2020M10;2020M11",
                "May 2020;June 2020;July 2020;August 2020",
                "Nov-99;Dec-99;Jan-00;Feb-00",
                "01/2020;02/2020;03/2020;04/2020",
                "JAN2020;FEB2020;MAR2020;APR2020"
            })
    void monthsAndQuartersKeepTheirSpelling(String cells) throws IOException {
        String[] periods = cells.split(";", -1);
        Path data = Files.writeString(
                folder.resolve("t.csv"), table("t,y", 4, row -> periods[row] + "," + (row < 2 ? 2 : 7)));
        String model = Run.of("", "fit --target y --out -", data).result();
        Run.of(model, "show -")
                .prints(
                        "t <= " + periods[1] + " ",
                        "t >= " + periods[2] + " ",
                        "between " + periods[1] + " and " + periods[2]);
        Run.of(model, "show - --json").prints("\"t <= " + periods[1] + "\"");
        Run.of(model, "report --out - -", data).prints("t &lt;= " + periods[1], "\"" + periods[3] + "\"]");
        Run.of("", "fit --target y --layers 0 --shortcut", data).prints("days(t - " + periods[0] + ")");
    }

    @Test
    void monthsAmongDaysAreDays() {
        Run.of("t,y\n2020-01,2\n2020-02-10,7\n", "fit - --target y").prints("t <= 2020-01-");
    }

    @Test
    void saysWhenThereAreTooFewRowsForABreak() {
        String steps = table("x,y", 30, row -> row + "," + row / 15 * 5);
        Run.of(steps, "fit - --target y --min-rows 16").prints("too few rows", "need 32, and the table has 30");
        Run.of(steps, "select - --target y --up-to 2 --min-rows 16").prints("too few rows for any break");
        assertFalse(Run.of(steps, "fit - --target y --min-rows 15").result().contains("too few"));
        Run.of(table("x,y", 30, row -> Math.min(row, 9) + "," + row), "fit - --target y --min-rows 10")
                .prints("too few rows", "equal inputs");
    }

    @Test
    void saysWhenUnbalancedLabelsLeaveAConstant() {
        String rare = table("x,y", 40, row -> row + "," + (row % 10 == 5 ? "yes" : "no"));
        Run.of(rare, "fit - --target y")
                .prints("every row the label 'no'", "unbalanced: it has 90%", "--loss logistic");
        Run.of(rare, "fit - --target y --loss logistic").prints("go by the probabilities");
        assertFalse(Run.of(rare, "fit - --target y --layers 2").result().contains("unbalanced"));
    }

    @Test
    void theLastLineOfAStoppedSelectionSpeaksForTheChoice() {
        List<String> lines = Run.of(Run.hardTable(), "select - --target y --up-to 3 --time-limit 0.2")
                .result()
                .lines()
                .toList();
        assertTrue(
                lines.get(lines.size() - 1).startsWith("The selection stopped at the time limit, and is not proven"),
                lines.toString());
    }
}
