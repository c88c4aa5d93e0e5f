package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.contents;
import static dev.stepnet.io.Tables.stream;
import static dev.stepnet.io.Tables.values;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Text files as people and spreadsheets save them. */
class SavedFormsTest {
    private static final String CLEAN = "x: 1234.5 -0.25 12000 -> 1 2.5 3";

    private final List<String> notices = new ArrayList<>();
    private final TableReader reader = TableReader.forTarget("y").onNotice(notices::add);

    private Dataset read(String text) {
        return reader.read(stream(text));
    }

    private Dataset read(String text, Charset charset) {
        return reader.read(new ByteArrayInputStream(text.getBytes(charset)));
    }

    /** The cells, parted by spaces and with _ for a space within one, as the column x. */
    private String column(String cells, String separator) {
        String text = Stream.of(cells.split(" "))
                .map(cell -> '"' + cell.replace('_', ' ') + '"' + separator + "7\n")
                .collect(Collectors.joining("", "x" + separator + "y\n", ""));
        return values(read(text).columns().get("x"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x\ty\r\n1234.5\t1\r\n-0.25\t2.5\r\n12000\t3\r\n",
                "x|y\n1234.5|1\n-0.25|2.5\n12000|3\n",
                "x;y\n1234,5;1\n-0,25;2,5\n12000;3\n",
                "x;y\n1.234,5;1\n-0,25;2,5\n12.000;3\n",
                "x\ty\n1\u202f234,5\t1\n-0,25\t2,5\n12\u00a0000\t3\n",
                "x,y\n\"1,234.5\",1\n(0.25),2.5\n\"12,000\",3\n",
                "x,y\n\"1234,5\",1\n\"-0,25\",\"2,5\"\n12000,3\n",
                "x;y\n1.234,50 \u20ac;100%\n-0,25 \u20ac;250 %\n12.000,00 \u20ac;300%\n",
                "\ufeffsep=;\r\nx;y\r\n1234.5;1\r\n-0.25;2.5\r\n12000;3\r\n",
                "Sales, 2020\n\nx;y\n1234,5;1\n-0,25;2,5\n12000;3\n",
                "Sales,\n,\nx,y\n1234.5,1\n-0.25,2.5\n12000,3\n,\n,\n",
                "y\nx,y\n1234.5,1\n-0.25,2.5\n12000,3\n",
                "Station,12\nExported,2024-01-01\nx,y\n1234.5,1\n-0.25,2.5\n12000,3\n",
                "# made by a, b; c\n# in 2020\nx\ty\n1234.5\t1\n-0.25\t2.5\n12000\t3\n",
                "Size,Price\nx,y\n1234.5,1\n-0.25,2.5\n12000,3\n",
                ",,\n,x,y\n,1234.5,1\n,,\n,-0.25,2.5\n \n,12000,3\n",
                "x,Y\n1234.5,1\n-0.25,2.5\n12000,3\n\nSource: our books\nAll rights reserved\n",
                "name,x,y\na,1234.5,1\nb,-0.25,2.5\nc,12000,3\nTotal,13234.25,6.5\n"
            })
    void everyFormGivesTheCleanTable(String text) {
        assertEquals(CLEAN, contents(read(text)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            , | 1.234 2.345                   | 1.234 2.345
            , | 950 1.234                     | 950 1.234
            , | 950.000 1.200 0               | 950 1.2 0
            , | 1,125 2,375 0,25              | 1.125 2.375 0.25
            ; | 1.234 0.5                     | 1.234 0.5
            ; | 1,234 0,5                     | 1.234 0.5
            ; | 1.234 1.234.567               | 1234 1234567
            , | 1,234 1,234,567 12,34,567.5   | 1234 1234567 1234567.5
            ; | 1'234.5 1_234_567             | 1234.5 1234567
            ; | ,5 1,5E+03 -1,234e-2          | 0.5 1500 -0.01234
            , | 12.5% -3_% 0                  | 0.125 -0.03 0
            , | $5 -$5 $-5 ($5) $(5) $_- 5    | 5 -5 -5 -5 -5 0 5
            , | R$_5 R$.5 5- +5               | 5 0.5 -5 5
            , | 5_CHF CHF_6.5                 | 5 6.5
            """)
    void readsDressedNumbers(String separator, String cells, String expected) {
        assertEquals(expected, column(cells, separator));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            , | 1,234 950                     | line 2, column 'x': '1,234' has a comma that may mark decimals or thousands
            ; | 1,234 950                     | the option 'decimal' set to point or the option 'decimal' set to comma
            ; | 950 1.200                     | line 3, column 'x': '1.200' has a point that may
            , | 1.234 2.345 3,45              | may mark decimals or thousands
            , | 0.5 1.25 1,234                | line 4, column 'x': '1,234' has a comma
            , | 1,200 2,500 3,45              | line 2, column 'x': '1,200' has a comma that may
            ; | 1.200 2.500 3.45              | line 2, column 'x': '1.200' has a point that may
            , | 950 1.200                     | line 3, column 'x': '1.200' has a point that may
            , | 1.234_EUR 2.345_EUR           | line 2, column 'x': '1.234 EUR' has a point that may
            , | 1.234 2,345                   | may mark decimals or thousands
            , | 1,5 2.5 3.5                   | line 2, column 'x': '1,5' has another decimal mark than '2.5' on line 3
            ; | 1,5 2,5 3.5                   | line 4, column 'x': '3.5' has another
            , | 5% 7% 8                       | line 4, column 'x': '8' is not in the unit of '5%'
            , | $5 EUR6                       | line 3, column 'x': 'EUR6' is not in the unit
            , | 1 2 1,23,4                    | '1,23,4' is not a number
            , | 1 2 12_34                     | '12 34' is not a number
            , | 1 2 1..5                      | '1..5' is not a number
            , | 1 2 -(5)                      | '-(5)' is not a number
            , | 1 2 5kg                       | '5kg' is not a number
            , | 1 2 No.5                      | 'No.5' is not a number
            , | 1 2 (5                        | '(5' is not a number
            , | 1 2 $5%                       | '$5%' is not a number
            , | 1 2 2020-03-15                | '2020-03-15' is not a number
            , | 1 2 #DIV/0!                   | line 4, column 'x': '#DIV/0!' is a failed formula
            , | mm 1 2                        | remove the line if it holds units
            , | 1 2 1e-324%                   | line 4, column 'x': the exponent
            """)
    void refusesWhatCouldBeMisread(String separator, String cells, String expected) {
        assertRefuses(expected, () -> column(cells, separator));
    }

    @Test
    void theDecimalOptionSettlesAndIsChecked() {
        reader.decimal(',');
        assertEquals("1.234 1200", column("1,234 1.200", ";"));
        assertRefuses(
                "line 3, column 'x': '2.5' is not a number under the option 'decimal' set to comma",
                () -> column("1 2.5", ";"));
        reader.decimal('.');
        assertEquals("1234 1.2", column("1,234 1.200", ";"));
    }

    @Test
    void anotherColumnSettlesALoneMarkAloud() {
        assertEquals("x: 1200 950 -> 2.5 3", contents(read("x;y\n1.200;2,5\n950;3\n")));
        assertMentions(notices, "'1.200' on line 2 is read as thousands, since 'y' has '2,5' on line 2");
        assertRefuses("the option 'decimal'", () -> read("x,y\n\"1,200\",0.5\n\"3,45\",3\n"));
    }

    /** A model is applied to fewer columns than it was trained on, and must not read those differently. */
    @Test
    void aDecimalCommaInAnUnusedColumnCounts() {
        reader.columns(List.of("x"));
        assertEquals("x: 1234 -> 7", contents(read("x;z;y\n1.234;2,5;7\n")));
        assertEquals("x: 1.234 -> 7", contents(read("x;z;y\n1,234;2,5;7\n")));
        assertRefuses("the option 'decimal'", () -> read("x\tz\ty\n1.234\t2,5\t7\n"));
        assertRefuses("the option 'decimal'", () -> read("x,z,y\n1.234,\"2,5\",7\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,y 1,2 (5),3                          | '(5)' on line 3 is read as negative
            x,y 1,2 5-,3                           | '5-' on line 3 is read as negative
            x,y 1,2 None,3                         | 'None' on line 3 is read as missing; write 0
            x,y 1,2 ..,3 :,4 ...,5                 | Dropped 3 of 4 rows
            x,y EU,2 NA,3 SA,4                     | 'NA' on line 3 is read as missing; spell it
            x,y 1,alt 2,null 3,other               | 'null' on line 3 is read as missing; spell it
            n,x,y a,1,2 Subtotal,1,2 b,2,3         | looks like totals: line 3.
            n,x,y a,1,2 Total,1,2 Source,,         | looks like totals: line 3.
            n,x,y a,1,2 b,2,3 c,3,5 d,4,7 ,10,17   | The target on line 6 is the sum of those above it
            x,y 2020-01-02,1 13/02/2020,2          | dates are written in two ways
            """)
    void saysWhatItMayHaveMistaken(String lines, String expected) {
        reader.columns(List.of("x"));
        read(lines.replace(' ', '\n'));
        assertMentions(notices, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,y 1,2.5 2,2.5 3,2..5      | line 4, column 'y': '2..5' is not a number
            x,y ,EUR 1,1.5 2,2.5        | line 2, column 'y': 'EUR' is not a number
            x,y 1,5,2 2,6,3             | as R writes them
            a,b c,d 1,2                 | if that is wrong, use the option 'headerLine'
            """)
    void saysWhatToDo(String lines, String expected) {
        assertRefuses(expected, () -> read(lines.replace(' ', '\n')));
    }

    @Test
    void showsFiguresThatAreLeftOutAsText() {
        read("x,y\n12 kg,2\n");
        assertMentions(notices, "'x' (text, as '12 kg' on line 2)");
    }

    @Test
    void readsStataMonths() {
        assertEquals("x: 31 273 -> 2 3", contents(read("x,y\n1970m2,2\n1970m10,3\n")));
    }

    @Test
    void codesOfOneValueAreMergedAloudOrKeptApart() {
        String table = "x,y\n1.1,2\n1.10,3\n1.1,4\n2,5\n";
        assertEquals(
                1, reader.categories(List.of("x")).read(stream(table)).columns().size());
        assertMentions(notices, "read '1.10' as '1.1'; the option 'matchCase' keeps them apart");
        assertEquals(2, reader.matchCase().read(stream(table)).columns().size());
    }

    @Test
    void readsWhatEachLocaleWrites() {
        Random random = new Random(5);
        for (String tag : List.of("en-US", "de-DE", "fr-FR", "de-CH", "sv-SE", "pt-BR", "pl-PL")) {
            DecimalFormat format =
                    new DecimalFormat("#,##0.###", DecimalFormatSymbols.getInstance(Locale.forLanguageTag(tag)));
            List<BigDecimal> numbers = new ArrayList<>(random.ints(200)
                    .mapToObj(value -> BigDecimal.valueOf(value >> random.nextInt(28), random.nextInt(4)))
                    .toList());
            assertEquals(
                    numbers.stream()
                            .map(number -> number.stripTrailingZeros().toPlainString())
                            .collect(Collectors.joining(" ")),
                    column(numbers.stream().map(format::format).collect(Collectors.joining(" ")), ";"),
                    tag);
        }
    }

    @Test
    void anyJumbleIsReadOrRefusedInOneLine() {
        String[] pieces =
                "1|20|345|2020|03|,|.|;|/|-|:| |\n|\n|\"|%|$|(|)|e|Mar|Q1|T|Total|y|NA|\u00e9".split("\\|", -1);
        Random random = new Random(4);
        int tables = 0;
        for (int trial = 0; trial < 3000; trial++) {
            StringBuilder text = new StringBuilder(trial % 4 == 0 ? "" : "x\ty\n");
            for (int row = 0; row < 3; row++) {
                random.ints(random.nextInt(6), 0, trial % 2 == 0 ? pieces.length : 10)
                        .forEach(piece -> text.append(pieces[piece]));
                text.append("\t7\n");
            }
            try {
                tables += Math.min(1, read(text.toString()).columns().size());
            } catch (BadInputException e) {
                assertEquals(1, e.getMessage().lines().count(), e.getMessage());
            }
        }
        assertTrue(tables > 50, tables + " tables had an input");
    }

    @Test
    void aSingleColumnKeepsItsDecimalCommas() {
        assertEquals("row number: 1 2 -> 1.5 2.25", contents(read("y\n1,5\n2,25\n")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "windows-1252"})
    void findsTheEncodingHoweverLateItShows(String charset) {
        String text = "x,y\n" + "1,a\n".repeat(30_000) + "2,caf\u00e9 \u20ac";
        assertEquals(
                List.of("a", "caf\u00e9 \u20ac"),
                read(text, Charset.forName(charset)).labels());
        assertEquals(charset.startsWith("windows"), notices.toString().contains("the option 'encoding'"));
    }

    /** The last two bytes of the second label would be one character in UTF-8. */
    @ParameterizedTest
    @ValueSource(strings = {"caf\u00e9", "\u201eFu\u00df\u201c"})
    void readsWindows1252ToTheLastByte(String label) {
        assertEquals(
                List.of("a", label),
                read("x,y\n1,a\n2," + label, Charset.forName("windows-1252")).labels());
    }

    @Test
    void aByteOrderMarkOverrulesTheOption() {
        reader.encoding(ISO_8859_1);
        assertEquals(List.of("a", "\u0142"), read("\ufeffx,y\n1,a\n2,\u0142").labels());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "      x    y\n 1234.5    1\n  -0.25  2.5\n  12000    3\n",
                "x       y  \r\n1234.5  1  \r\n-0.25   2.5\r\n12000   3  \r\n",
                "     x y\n1234.5 1\n -0.25 2.5\n 12000 3",
                "x y\n1234.5   1\n-0.25  2.5\n\n12000    3\n",
                "A title here\n\nnote      x  y\n\"a  b\"  1234.5  1\n\"\"   -0.25  2.5\nc  12000  3\n",
                " x y\n0 1234.5 1\n1 -0.25 2.5\n2 12000 3\n",
                "x note y\n1234.5  1\n-0.25 a 2.5\n12000  3\n"
            })
    void readsColumnsThatSpacesSeparate(String text) {
        reader.separator(' ');
        assertEquals(CLEAN, contents(read(text)));
    }

    @Test
    void spacesKeepTheirMeaningBeyondTheFirstRows() {
        reader.separator(' ');
        String rows = "x z y\n" + "10 20 30\n".repeat(20_000);
        assertEquals(20_000, read(rows + "1  3\n").rows());
        assertMentions(notices, "missing values in 'z' (1): line 20002");
        assertTrue(contents(read(rows + " 1  2  3\n")).endsWith(" 30 3"));
    }

    @Test
    void aGapInAlignedColumnsShiftsNoValue() {
        reader.separator(' ');
        assertRefuses("line 3 has 2 cells", () -> read("  x   z   y\n  1   2   3\n  4       6\n"));
    }

    @Test
    void otherEncodingsNeedTheirName() {
        String text = "x,y\n1,\u0142\n2,b\n";
        assertRefuses("the option 'encoding' set to UTF-16LE", () -> read(text, UTF_16LE));
        assertRefuses("line 3: a character does not fit", () -> read("x,y\n1,\u00c3\u00a9\n2,\u00e9\n", ISO_8859_1));
        for (Charset charset : List.of(UTF_16LE, Charset.forName("windows-1250"))) {
            reader.encoding(charset);
            assertEquals(List.of("b", "\u0142"), read(text, charset).labels());
        }
    }

    @Test
    void optionsOverruleTheLayout() {
        reader.headerLine(3).separator(' ');
        assertEquals("x: 1 -> 2", contents(read("\"Q1\" report\nx y\nx y\n1 2\n")));
        assertRefuses("line 5, column 'x'", () -> read("\n\nx y\n1 2\nl 3\n"));
        assertRefuses("nothing on line 3", () -> read("x y\n1 2\n"));
    }

    @Test
    void saysWhichLinesItSkips() {
        read("Title\n\nx,y\n1,2\nTotal,2\n\nSource: us\n");
        assertMentions(notices, "The column names are taken from line 3");
        assertMentions(notices, "Skipped the totals and notes below the table: lines 5 and 7.");
    }

    @Test
    void dataIsNeverTakenForAHeaderOrAFooter() {
        assertRefuses("no column 'y'", () -> read("size,answer\n1,n\n2,y\n3,n\n"));
        assertRefuses("no column 'y'", () -> read("kind,answer\na,n\nb,y\nc,n\n"));
        assertRefuses("line 4, column 'x': 'three'", () -> read("x,y\n1,2\n\nthree,\n4,5\n"));
        assertEquals("x: 1 2 3 -> 1 0 1", contents(read("y,x\ntotal,1\npartial,2\ntotal,3\n")));
        assertEquals("2019: 1 2 -> 5 6", contents(read("Title\ny,2019\n5,1\n6,2\n")));
    }

    @Test
    void namesAndLabelsMayBeInAnotherCase() {
        reader.columns(List.of("body mass")).positive("MALE");
        Dataset data = read("Body  Mass,Y\n1,male\n2,Female\n3,Male\n4,male\n");
        assertEquals("Body  Mass: 1 2 3 4 -> 1 0 1 1", contents(data));
        assertEquals(List.of("Female", "male"), data.labels());
        assertMentions(notices, "read 'Male' as 'male'; the option 'matchCase' keeps them apart");
    }

    @Test
    void caseStillTellsApartWhatOnlyItCan() {
        assertEquals("Y: 1 -> 2", contents(read("Y,y\n1,2\n")));
        reader.matchCase();
        assertEquals(List.of("A", "a"), read("x,y\n1,a\n2,A\n").labels());
        assertEquals(
                List.of("b", "\u00e9"), read("x,y\n1,\u00e9\n2,e\u0301\n3,b\n").labels());
        reader.columns(List.of("ab"));
        assertRefuses("spell the name as the file does", () -> read("AB,Ab,y\n1,2,3\n"));
        reader.columns(List.of("Y"));
        assertRefuses("cannot predict itself", () -> read("x,y\n1,2\n"));
    }
}
