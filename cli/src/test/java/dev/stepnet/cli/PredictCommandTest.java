package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PredictCommandTest {
    @TempDir
    Path folder;

    private Path model;

    @BeforeEach
    void saveModel() throws IOException {
        model = Files.writeString(
                folder.resolve("m.json"), Models.of(all("x:1,z:1;-0.3", "z:1;-5"), all(";1e-7", "x:1/3;0"), ""));
    }

    @Test
    void matchesColumnsByNameAndDecidesSidesExactly() {
        Run run = Run.of("z,note,x\n0.2,\"a, b\",0.1\n0.2,,0.11\nNA,c,1\n6,d,-7\n", "predict", model, "-");
        assertEquals("""
                z,note,x,region,prediction
                0.2,"a, b",0.1,0,0
                0.2,,0.11,1,0.0000001
                NA,c,1,,
                6,d,-7,2,-2.3333333333333333
                """, run.result());
        run.notes("No prediction for 1 row with a missing input: line 4.");
    }

    @Test
    void aBlankLineInASingleColumnKeepsItsPlace() throws IOException {
        Files.writeString(model, Models.of(all("x:1;0"), all(";5"), "").replace(", \"z\"", ""));
        assertEquals(
                "x,region,prediction\n1,1,5\n,,\n-1,0,0\n",
                Run.of("x\n1\n\n-1\n\n", "predict", model, "-").result());
    }

    @Test
    void keepsTextFromRunningAndRenamesClashes() throws IOException {
        Files.writeString(model, Models.of(all("x:1;0"), all(";1"), ", 'labels': ['-1', '=yes']"));
        Run run = Run.of("x,z,region,@c\n1,-2,=1+1,\u001b[0m\n-1,+2,-,-a\n", "predict", model, "-");
        assertEquals("""
                x,z,input_region,'@c,region,prediction
                1,-2,'=1+1,\\u001b[0m,1,'=yes
                -1,+2,-,'-a,0,-1
                """, run.result());
        run.notes("'input_region'");
    }

    @Test
    void dressedNumbersStayNumbersAndFormulasDoNot() {
        assertEquals(
                """
                x,z,'+c,region,prediction
                "-1,5",-12%,'-1+2,0,0
                -$2,+0%,' @SUM(1),0,0
                """,
                Run.of("x;z;+c\n-1,5;-12%;-1+2\n-$2;+0%; @SUM(1)\n", "predict", model, "-")
                        .result());
    }

    @Test
    void codesDatesAndCategoriesAsInTrainingAndReportsUnseenOnes() {
        String table = """
                day,site,y
                2020-03-14,east,0
                2020-03-15,east,0
                2020-03-16,east,5
                2020-03-14,west,5
                2020-03-15,west,5
                2020-03-16,west,10
                """;
        Run.of(table, "fit - --target y --inputs day,site --layers 2 --out", model)
                .result();
        String fresh = "SITE,Day\nEast,03/04/2020\nsouth,03/04/2020\n,\nwest,04/03/2020\n";
        Run.of(fresh, "predict --json", model, "-", "--out", folder.resolve("p"))
                .refuses("--date-order dmy");
        Run run = Run.of(fresh, "predict --date-order mdy", model, "-");
        assertEquals(
                List.of("prediction", "0", "", "", "10"),
                run.result()
                        .lines()
                        .map(line -> line.substring(line.lastIndexOf(',') + 1))
                        .toList());
        run.notes("No prediction for 1 row with a category that training did not see ('south' in 'SITE'): line 3.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x;y 950;0 1.200,5;0 2.000;7 3.100;7         | --quiet
            x;y 950;0 1.200;0 2.000;7 3.100;7           | --decimal comma
            x;y;z 950;0;0,5 1200;0;1 2000;7;1 3100;7;1  | --inputs x
            """)
    void afterDecimalCommasALonePointIsNotTakenOnTrust(String table, String option) {
        Run.of(table.replace(' ', '\n'), "fit - --target y " + option + " --out", model)
                .result();
        Path flat = folder.resolve("flat.json");
        Run.of("", "compile", model, "--out", flat).result();
        String lone = "x,y\n2.400,7\n";
        Run.of(lone, "predict", model, "-").refuses("trained on a table with decimal commas");
        Run.of(lone, "predict", flat, "-").refuses("--decimal comma");
        Run.of(lone, "report --out -", model, "-").refuses("--decimal comma");
        Run.of(lone, "predict --decimal comma", model, "-").prints("2.400,7,1,7");
        Run.of(lone, "predict --decimal point", model, "-").prints("2.400,7,0,0");
        Run.of(lone + "0.5,0\n", "predict", model, "-").prints("2.400,7,0,0");
    }

    @Test
    void afterDecimalPointsALonePointIsOne() {
        Run.of("x;y\n0.5;0\n2000;7\n", "fit - --target y --out", model).result();
        Run.of("x\n2.400\n", "predict", model, "-").prints("2.400,0,0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--separator ab",
                "--separator 1",
                "--decimal ;",
                "--encoding x",
                "--header-line 0",
                "--date-order dm"
            })
    void refusesBadFormatOptions(String option) {
        Run.of("x,z\n1,2\n", "predict " + option, model, "-")
                .refuses(option.substring(0, option.indexOf(' ')) + " must be");
    }

    @Test
    void printsJson() {
        assertEquals(
                "[{\"line\": 2, \"region\": 0, \"prediction\": 0}, {\"line\": 3, \"region\": null, \"prediction\": null}]",
                Run.of("x,z\n0,0\n,0\n", "predict --json", model, "-").json("predictions"));
    }

    @Test
    void aBadRowLeavesTheOldOutput() throws IOException {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");
        Run.of("x,z\n" + "1,2\n".repeat(9000) + "1,two\n", "predict", model, "-", "--out", out)
                .refuses("line 9002, column 'z': 'two'");
        assertEquals("old", Files.readString(out));
        Run.of("x,z\n0,0\n", "predict", model, "-", "--out", out).result();
        assertEquals("x,z,region,prediction\n0,0,0,0\n", Files.readString(out));
    }

    @Test
    void refusesWhatCannotWork() {
        Run.of("x,y\n1,2\n", "predict", model, "-").refuses("no column 'z'");
        Run.of("x,z\n1,2\n", "predict", model, "-", "--out", model).refuses("would overwrite");
        Run.of("", "predict - -").refuses("both be standard input");
    }
}
