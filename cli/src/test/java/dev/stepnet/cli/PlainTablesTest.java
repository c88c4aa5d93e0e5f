package dev.stepnet.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Series without a named input, and the tables that {@code predict} writes. */
class PlainTablesTest {
    @TempDir
    Path folder;

    private Run fit(String table, String options) {
        return Run.of(table, "fit - " + options + " --out", folder.resolve("m"));
    }

    private String predict(String table) {
        return Run.of(table, "predict", folder.resolve("m"), "-").result();
    }

    private static List<String> lastCells(String table) {
        return table.lines()
                .skip(1)
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "y\n1\n\n1\n5\n5\n",
                "\"\",\"y\"\n\"1\",1\n\"2\",NA\n\"3\",1\n\"4\",5\n\"5\",5\n",
                "name,y\na,1\nb,\nc,1\nd,5\ne,5\n"
            })
    void aTableWithoutInputsIsASeriesInWhichGapsCount(String table) {
        Run run = fit(table, "--target y");
        run.prints("between 3 and 4");
        run.notes("'row number'");
        assertEquals(List.of("1", "1", "1", "5", "5"), lastCells(predict(table)));
        assertEquals(List.of("1", "1", "1", "5", "5"), lastCells(predict(predict(table))));
    }

    @Test
    void aLineOfBareSeparatorsHasNoRowNumber() {
        String table = "name,y\na,1\n,\nb,1\nc,5\n";
        fit(table, "--target y").prints("between 2 and 3");
        assertEquals(List.of("1", "", "1", "5"), lastCells(predict(table)));
    }

    @Test
    void theRowNumberCanBeNamedBesideOtherColumns() {
        Run.of("x,y\n1,1\n2,1\n1,5\n2,5\n", "fit - --target y --inputs", "Row Number")
                .prints("between 2 and 3");
    }

    @Test
    void aNamelessFirstColumnOfDatesIsTheInput() {
        String table = ",y\n2021-01-01,1\n2021-01-02,1\n2021-01-05,5\n";
        fit(table, "--target y").prints("between 2021-01-02 and 2021-01-05");
        assertEquals(List.of("5", "1"), lastCells(predict(",y\n2022-01-01,\n2020-01-01,\n")));
        assertEquals(List.of("1", "1", "5"), lastCells(predict(predict(table))));
        Run.of(",y\n0,1\n", "predict", folder.resolve("m"), "-").refuses("no column 'date'");
    }

    @Test
    void namedColumnsGoBeforeANamelessOne() {
        fit(",x,y\n2021-01-01,7,1\n2021-01-02,8,5\n", "--target y").prints("Model of y from x\n");
        fit(",day,y\n2021-01-01,2020-01-01,1\n2021-01-02,2020-01-02,5\n", "--target y")
                .prints("Model of y from day\n");
    }

    @Test
    void predictReadsTheNamesAndCellsThatItGuarded() {
        String table = "+/-,=kind,y\n1,-low,1\n2,@high,5\n--,-low,1\n2,-low,1\n1,@high,5\n";
        fit(table, "--target y --match-case --inputs +/-,=kind").result();
        assertEquals(List.of("1", "5", "", "1", "5"), lastCells(predict(predict(table))));
    }

    @Test
    void predictFindsAnInputThatItRenamed() {
        String table = "region,y\n10,1\n20,1\n30,5\n";
        fit(table, "--target y").result();
        String once = predict(table);
        assertEquals(List.of("1", "1", "5"), lastCells(predict(predict(once))));
        fit(once, "--target y --inputs region").prints("between 0 and 1");
    }
}
