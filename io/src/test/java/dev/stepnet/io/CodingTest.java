package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.contents;
import static dev.stepnet.io.Tables.stream;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.Trainer;
import dev.stepnet.data.Column;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.DateOrder;
import dev.stepnet.io.text.DateText;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dates and categories as inputs. */
class CodingTest {
    private final List<String> notices = new ArrayList<>();
    private final TableReader reader = TableReader.forTarget("y").onNotice(notices::add);

    /** The cells, parted by semicolons, as the column x. */
    private CodedTable column(String cells) {
        return reader.readCoded(stream(Stream.of(cells.split(";", -1))
                .map(cell -> cell + "\t7\n")
                .collect(Collectors.joining("", "x\ty\n", ""))));
    }

    private String dates(String cells) {
        CodedTable table = column(cells);
        Column values = table.data().columns().get("x");
        return IntStream.range(0, values.size())
                .mapToObj(row -> table.codings().text("x", values.get(row)))
                .collect(Collectors.joining(";"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2020-03-04;1898-12-31;NaT                        | 2020-03-04;1898-12-31
            2020/3/4;2020.03.05;2020-03-06T00:00:00          | 2020-03-04;2020-03-05;2020-03-06
            2020-03;2020M04;05/2020;Jun 2020;2020 July       | 2020-03-01;2020-04-01;2020-05-01;2020-06-01;2020-07-01
            2020-Q1;2020Q2;Q4 2020                           | 2020-01-01;2020-04-01;2020-10-01
            03/04/2020;13/04/2020;5/4/2020                   | 2020-04-03;2020-04-13;2020-04-05
            03/04/2020;4/13/2020                             | 2020-03-04;2020-04-13
            01/01/2020;01/01/2021                            | 2020-01-01;2021-01-01
            03.04.2020;5.6.2020;07.08.20                     | 2020-04-03;2020-06-05;2020-08-07
            3/4/99;3/15/20                                   | 1999-03-04;2020-03-15
            4 Mar 2020;05-MAR-20;06MAR2020;March 7th, 2020   | 2020-03-04;2020-03-05;2020-03-06;2020-03-07
            Tuesday, Sept. 1, 2020;Jan-21                    | 2020-09-01;2021-01-01
            2020-03-04;2020-03-04 9:05                       | 2020-03-04 00:00:00;2020-03-04 09:05:00
            1969-12-31T23:59:59.250                          | 1969-12-31 23:59:59.25
            3/14/2020 12:30 AM;3/4/2020 12:30:01 pm          | 2020-03-14 00:30:00;2020-03-04 12:30:01
            2020-03-04T00:30+01:00;2020-03-04 10:00:00 -0530 | 2020-03-03 23:30:00;2020-03-04 15:30:00
            2020-03-04T10:00Z;2020-03-04 11:00:00+00         | 2020-03-04 10:00:00;2020-03-04 11:00:00
            """)
    void readsDates(String cells, String expected) {
        assertEquals(expected, dates(cells));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            01/01/2020;03/04/2020                 | line 3, column 'x': '03/04/2020' does not show the order
            03/04/2020                            | the option 'dateOrder' set to dmy or the option 'dateOrder' set to mdy
            20-03-15;20-03-16                     | the option 'dateOrder' set to dmy or the option 'dateOrder' set to ymd
            13/04/2020;04/14/2020                 | line 3, column 'x': '04/14/2020' has day, month and year in another order than '13/04/2020'
            2020-02-28;2020-02-29;2020-02-30      | line 4, column 'x': '2020-02-30' is not a date
            2020-02-28;2020-02-29;43900           | '43900' is not a date
            2020-02-28;2020-02-29 24:61           | is not a date
            2020-02-28 10:00Z;2020-02-29 10:00    | line 3, column 'x': '2020-02-29 10:00' has no offset
            """)
    void refusesDoubtfulDates(String cells, String expected) {
        assertRefuses(expected, () -> column(cells));
    }

    @Test
    void theOrderCanBeGiven() {
        reader.dateOrder("mdy");
        assertEquals("2020-03-04;2020-05-06", dates("03/04/2020;2020-05-06"));
        assertRefuses("'13/04/2020' is not a date under the option 'dateOrder' set to mdy", () -> column("13/04/2020"));
        reader.dateOrder("YMD");
        assertEquals("2020-03-15", dates("20-03-15"));
        assertMentions(notices, "are read as 1969 to 2068");
    }

    @Test
    void timesAgreeWithTheJdk() {
        Random random = new Random(2);
        for (int trial = 0; trial < 500; trial++) {
            long millis = random.nextLong(-60_000_000_000_000L, 250_000_000_000_000L);
            BigDecimal seconds = BigDecimal.valueOf(millis, 3);
            for (String text : List.of(Instant.ofEpochMilli(millis).toString(), TimeScale.SECONDS.text(seconds))) {
                BigDecimal read = Objects.requireNonNull(
                        Objects.requireNonNull(DateText.parse(text)).seconds(DateOrder.YMD));
                assertEquals(0, seconds.compareTo(read), text);
                assertEquals(
                        Math.floorDiv(millis, 86_400_000L),
                        TimeScale.DAYS.ofSeconds(read).longValueExact());
            }
        }
    }

    @Test
    void datesAreDefaultInputsOnlyWithoutNumbers() {
        assertEquals("d: 1 -> 5", contents(reader.read(stream("d,t,y\n1970-01-02,a,5\n"))));
        assertEquals("x: 3 -> 5", contents(reader.read(stream("d,x,y\n03/04/2020,3,5\n"))));
        assertMentions(
                notices,
                "Left out of the inputs: 'd' (dates). Text and dates are used when named in the option 'columns', and text also with the option 'allColumns'.");
        assertRefuses("holds dates", () -> reader.read(stream("x,y\n1,2020-01\n2,2020-02\n3,2020-03\n")));
    }

    @Test
    void pointsOutDatesThatLostTheirFormat() {
        assertEquals("Date: 43905 -> 5", contents(reader.read(stream("Date,y\n43905,5\n"))));
        assertMentions(notices, "looks like a spreadsheet's day numbers");
    }

    @Test
    void namedTextBecomesIndicators() {
        reader.columns(List.of("x"));
        assertEquals(
                "x=none: 0 0 1 0 0; x=West: 1 0 0 1 1 -> 7 7 7 7 7",
                contents(column("West;east;NA;none; west ;West").data()));
        assertMentions(notices, "Read 'x' as 3 categories: 'east', 'none' and 'West'.");
    }

    @Test
    void levelsComeFromTheRowsThatAreKept() {
        reader.columns(List.of("g"));
        assertEquals("g=c: 0 1 -> 2 3", contents(reader.read(stream("g,y\na,\nb,2\nc,3\n"))));
    }

    @Test
    void numbersAreCategoriesOnlyOnRequest() {
        reader.columns(List.of("x"));
        assertRefuses("line 4, column 'x': '1O' is not a number", () -> column("9;10;1O"));
        assertRefuses("the option 'categories'", () -> column("low;high;high;3"));
        assertRefuses("numbers with the unit 'kg'", () -> column("12 kg;13.5 kg;12 kg"));
        reader.categories(List.of("X"));
        assertEquals(
                "x=09: 0 1 0 0; x=10: 1 0 1 0 -> 7 7 7 7",
                contents(column("10;09;10;2").data()));
    }

    @Test
    void refusesSenselessCategories() {
        reader.columns(List.of("x"));
        assertRefuses("tells no rows apart", () -> column("a;A"));
        assertRefuses("another text in every row", () -> column(names(30)));
        assertRefuses("limit of 100 categories", () -> column(names(101)));
        assertRefuses("limit of 100 categories", () -> column(names(3000)));
        assertRefuses("'x=b', which is taken", () -> reader.read(stream("x,x=b,y\na,1,2\nb,2,3\n")));
        reader.categories(List.of("z"));
        assertRefuses("'z', which is no input", () -> reader.read(stream("x,z,y\n1,2,3\n")));
    }

    private static String names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "id" + i).collect(Collectors.joining(";"));
    }

    @Test
    void aSavedModelCodesAnotherFile(@TempDir Path folder) {
        CodedTable table = reader.columns(List.of("day", "site")).readCoded(stream("""
                day,site,y
                2020-01-01,east,no
                2020-01-01,west,no
                2020-03-01,east,no
                2020-03-01,west,yes
                """));
        assertEquals(List.of("site=west"), table.columnsFor(List.of("site")));
        Path file = folder.resolve("m.json");
        ModelFile.save(Trainer.builder().build().fit(table.data()).network(), table, file);

        Network network = ModelFile.load(file);
        assertEquals(
                List.of(Optional.of("yes"), Optional.empty(), Optional.of("no")),
                TableReader.forModel(file)
                        .dateOrder("dmy")
                        .readRows(stream("Site;Day\nWEST;01/03/2020\nnorth;01/03/2020\nwest;01/01/2020\n"))
                        .stream()
                        .map(row -> row.map(network::classify))
                        .toList());
    }
}
