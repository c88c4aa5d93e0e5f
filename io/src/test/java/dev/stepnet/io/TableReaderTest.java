package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.values;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.model.DataSummary;
import dev.stepnet.loss.Loss;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    private final List<String> notices = new ArrayList<>();
    private final TableReader reader = TableReader.forTarget("y").onNotice(notices::add);

    private Dataset read(String text) {
        return reader.read(Tables.stream(text));
    }

    private String refusal(String text) {
        return assertThrows(BadInputException.class, () -> read(text)).getMessage();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y\n0.1,2\n-30,4\n",
                "\ufeffx,y\r\n0.1,2\r\n-30,4",
                "x,y\r0.1,2\r-30,4\r",
                "\n,\nx,y\n\n0.1,2\n  \n-30,4\n\n",
                " x , y\u00a0\n .10 ,\t2\n-3e1, +4.\n",
                "\"x\", \"y\"\n\"0.1\" , \"2\"\n\u221230,4\n",
                "x;y\n0.1;2\n-30;4\n",
                "x\t\ty\n0.1\t\t2\n-30\t\t4\n",
                "x,y,\n0.1,2\n-30,4,,\n",
                ",x,y,\"a, b\"\n0,0.1,2,\"two\nlines\"\n1,-30,4,\"say \"\"no\"\"\"\n"
            })
    void readsEverySpellingOfOneTable(String text) {
        Dataset data = read(text);
        assertEquals(List.of("x"), List.copyOf(data.columns().keySet()));
        assertEquals("0.1 -30", values(data.columns().get("x")));
        assertEquals("2 4", values(data.target()));
    }

    static Stream<Arguments> badTables() {
        return Stream.of(
                arguments("", "is empty"),
                arguments("x,y\n", "empty below its header"),
                arguments("x,price\n1,2\n", "no column 'y'; its header, line 1, names 'x' and 'price'"),
                arguments("x,x,y\n1,2,3\n", "columns 1 and 2 are both named 'x'"),
                arguments("x,y\n1,2\n\"2,3\n3,4\n", "line 3: a quote (\") opens and never closes"),
                arguments("x,y\n\"1\"2,3\n", "line 2: a quoted cell goes on"),
                arguments("x,y\n1,2\n3\n", "line 3 has 1 cell"),
                arguments("x,y\n1,2\n3,4,5\n", "line 3 has 3 cells"),
                arguments("x,y,t\n1,2,\"a\r\nb\"\n\n2O,3,c\n4,4,d\n", "line 5, column 'x': '2O' is not a number"),
                arguments("x,y\n1,2\n2,3\n3,4\n4,S\n", "line 5, column 'y': 'S' is not a number"),
                arguments("x,y\n1,2\nInf,3\n", "'Inf' is not a number"),
                arguments("x;y\n1.200;2\n950;3\n", "may mark decimals or thousands"),
                arguments("x,y\n1,2\n1e999999999999,3\n", "line 3, column 'x': '1e999999999999' has an exponent"),
                arguments("x,y\n1,1e-325\n", "exponent"),
                arguments("x,y\n" + "7".repeat(101) + ",2\n", "100 digits"),
                arguments("x,y\n" + "7".repeat(900_000) + ",2\n", "100 digits"),
                arguments("x,y\n" + "a".repeat(3_000_000) + ",2\n", "line 2: a cell is longer"),
                arguments("y" + ",c".repeat(20_000), "16384 columns"),
                arguments("x,y\n1,NA\n,2\n", "no complete row"),
                arguments("x,y\n1,ash\n2,elm\n3,oak\n", "the option 'positive'"),
                arguments("x,y\n1,2\n\u001b[2J,3\n", "'\\u001b[2J'"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badTables")
    void refusesWithCauseAndPlace(String text, String expected) {
        assertMentions(refusal(text), expected);
    }

    @Test
    void keepsDigitsThatDoublesLose() {
        Dataset data = read("x,y\n1.00000000000000000000001,0e999999999\n999999999999999999,9999999999999999999\n");
        assertEquals(
                "1.00000000000000000000001 999999999999999999",
                values(data.columns().get("x")));
        assertEquals("0 9999999999999999999", values(data.target()));
    }

    @Test
    void dropsRowsOnlyForUsedColumnsAndSaysWhich() {
        reader.weights("w");
        Dataset data = read("x,id,e,y,w\nNA,a,,5,1\n2,,,6,2\n3,12e45678,,-,1\n4,d,,8,\n5,e,,9,0\n");
        assertEquals("2 5", values(data.columns().get("x")));
        assertEquals("6 9", values(data.target()));
        assertEquals("2 0", values(data.weights().orElseThrow()));
        assertEquals(
                List.of(
                        "Left out of the inputs: 'id' (mostly text, as 'a' on line 2) and 'e' (no values). Text and dates are used when named in the option 'columns', and text also with the option 'allColumns'.",
                        "In 'y', '-' on line 4 is read as missing; write 0 where it means zero.",
                        "Dropped 3 of 5 rows for missing values in 'x' (1), 'w' (1) and 'y' (1): lines 2, 4 and 5."),
                notices);
    }

    @Test
    void pointsOutARowOfTotals() {
        read("x,y,name\n1,2,a\n3,4,b\n4,6,Total\n");
        assertMentions(notices.get(0), "Read as data what looks like totals: line 4.");
    }

    @Test
    void readsLabels() {
        assertEquals(List.of("0", "1"), read("x,y\n1,1\n2,1.0\n").labels());
        assertEquals(List.of("+", "-"), read("x,y\n1,-\n2,+\n").labels());
        assertEquals(List.of("a", "b"), read("x,y\n1,b\n2,a\nNA,c\n").labels());
        assertEquals(List.of(), read("x,y\n1,1\n2,2\n").labels());
        reader.loss(Loss.logistic());
        Dataset data = read("x,y\n1,2\n2,1.0\n3,1\n");
        assertEquals(List.of("1", "2"), data.labels());
        assertEquals("1 0 0", values(data.target()));
    }

    @Test
    void findsThePositiveLabelAmongThousands() {
        reader.positive("2999.0");
        Dataset data =
                read(IntStream.range(0, 3000).mapToObj(i -> "1," + i).collect(Collectors.joining("\n", "x,y\n", "")));
        assertEquals(List.of("not 2999", "2999"), data.labels());
        assertEquals("0 ".repeat(2999) + "1", values(data.target()));
        assertMentions(refusal("x,y\n1,a\n2,b\n"), "the option 'positive' set to '2999' is in no usable row");
    }

    @Test
    void regressionNeedsNumbers() {
        reader.loss(Loss.absolute());
        assertEquals(List.of(), read("x,y\n1,0\n2,1\n").labels());
        assertMentions(refusal("x,y\n1,a\n2,b\n"), "needs a numeric target");
        reader.positive("1");
        assertMentions(refusal("x,y\n1,0\n2,1\n"), "the option 'positive'");
    }

    @Test
    void refusesBadRoles() {
        reader.weights("w");
        assertMentions(refusal("x,y,w\n1,2,1\n2,3,-1\n"), "line 3, column 'w': the weight '-1' is negative");
        reader.columns(List.of("x", "y"));
        assertMentions(refusal("x,y,w\n1,2,1\n"), "cannot predict itself");
    }

    @Test
    void hashForgetsOrderAndSpellingButNotContent() {
        assertEquals(hash("x,y\n1,2\n3,4\n"), hash("y,x\n4.0,3\n2,1e0\n"));
        assertNotEquals(hash("x,y\n1,2\n3,4\n"), hash("x,y\n1,4\n3,2\n"));
        assertNotEquals(hash("x,y\n1,2\n1,2\n5,6\n"), hash("x,y\n3,4\n3,4\n5,6\n"));
    }

    private String hash(String text) {
        return DataSummary.hash(read(text));
    }
}
