package dev.stepnet.cli;

import static dev.stepnet.cli.Models.all;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    void printsJson() {
        assertEquals(
                "[{\"line\": 2, \"region\": 0, \"prediction\": 0}, {\"line\": 3, \"region\": null, \"prediction\": null}]",
                Run.of("x,z\n0,0\n,0\n", "predict --json", model, "-").json("rows"));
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
