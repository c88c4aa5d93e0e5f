package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.contents;
import static dev.stepnet.io.Tables.values;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest {
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String PACKAGE = "http://schemas.openxmlformats.org/package/2006/";
    private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final List<String> notices = new ArrayList<>();
    private final TableReader reader = TableReader.forTarget("y").onNotice(notices::add);

    private Dataset read(byte[] bytes) {
        return reader.read(new ByteArrayInputStream(bytes));
    }

    private static byte[] written(Consumer<Workbook> content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook book = new Workbook(bytes, "test", "1.0")) {
            content.accept(book);
        }
        return bytes.toByteArray();
    }

    private static Worksheet sheet(Workbook book, String name, String target, int value) {
        Worksheet sheet = book.newWorksheet(name);
        sheet.value(0, 0, "x");
        sheet.value(0, 1, target);
        sheet.value(1, 0, value);
        sheet.value(1, 1, 7);
        return sheet;
    }

    private static byte[] withCell(String cell, String format, boolean from1904) throws IOException {
        return zip(parts("<row>" + cell + "<c><v>7</v></c></row>", format, from1904));
    }

    /** The parts of a workbook with these rows below x and y, which no writer would let a test choose. Style 1 has the format. */
    private static Map<String, String> parts(String rows, String format, boolean from1904) {
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(
                "[Content_Types].xml",
                "<Types xmlns='" + PACKAGE + "content-types'><Default Extension='xml' ContentType='application/xml'/>"
                        + "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                        + type("workbook", "sheet.main") + type("s", "worksheet") + type("strings", "sharedStrings")
                        + (format == null ? "" : type("styles", "styles")) + "</Types>");
        parts.put("_rels/.rels", relation("officeDocument", "xl/workbook.xml"));
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns='" + MAIN + "' xmlns:r='" + RELATIONS + "'><workbookPr date1904='" + from1904
                        + "'/><sheets><sheet name='S' sheetId='1' r:id='a'/></sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", relation("worksheet", "s.xml"));
        parts.put(
                "xl/strings.xml",
                "<sst xmlns='" + MAIN + "'><si><t>x</t></si><si><r><t>_x0031_</t></r><r><t>2</t></r></si></sst>");
        if (format != null) {
            parts.put(
                    "xl/styles.xml",
                    "<styleSheet xmlns='" + MAIN + "'><numFmts><numFmt numFmtId='164' formatCode='" + format
                            + "'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='"
                            + (format.matches("\\d\\d") ? format : "164") + "'/></cellXfs>"
                            // A conditional format may use the same number for a format of another kind.
                            + "<dxfs><dxf><numFmt numFmtId='164' formatCode='"
                            + (format.contains("yy") ? "0.0" : "yyyy")
                            + "'/></dxf></dxfs></styleSheet>");
        }
        parts.put(
                "xl/s.xml",
                "<worksheet xmlns='" + MAIN + "'><sheetData><row><c t='s'><v>0</v></c>"
                        + "<c t='inlineStr'><is><t>y</t></is></c></row>" + rows + "</sheetData></worksheet>");
        return parts;
    }

    private static String type(String part, String kind) {
        return "<Override PartName='/xl/" + part + ".xml' ContentType='" + OFFICE + kind + "+xml'/>";
    }

    private static String relation(String kind, String target) {
        return "<Relationships xmlns='" + PACKAGE + "relationships'><Relationship Id='a' Type='" + RELATIONS + "/"
                + kind + "' Target='" + target + "'/></Relationships>";
    }

    private static byte[] zip(Map<String, String> parts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void readsATableInTheMidstOfASheet() throws IOException {
        byte[] bytes = written(book -> {
            Worksheet sheet = book.newWorksheet("Data");
            sheet.value(0, 0, "Sales");
            sheet.value(2, 1, "Day");
            sheet.value(2, 2, "x");
            sheet.value(2, 3, "Y");
            for (int row : new int[] {3, 4, 6}) {
                sheet.value(row, 1, LocalDate.of(1970, 1, row));
                sheet.style(row, 1).format("dd/mm/yyyy").set();
                sheet.value(row, 3, row > 3);
            }
            sheet.value(3, 2, 1.234);
            sheet.value(6, 2, " 2,5 ");
            sheet.value(4, 6, "check this");
        });
        reader.columns(List.of("day", "x"));
        Dataset data = read(bytes);
        assertEquals("Day: 2 5; x: 1.234 2.5 -> 0 1", contents(data));
        assertEquals(List.of("FALSE", "TRUE"), data.labels());
        assertMentions(notices, "missing values in 'x' (1): line 5.");
        reader.headerLine(3);
        assertEquals(contents(data), contents(read(bytes)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c><v>0.10000000000000001</v></c>                  |                      | false | 0.1
            <c><v>0.30000000000000004</v></c>                  | 0.00                 | false | 0.30000000000000004
            <c><v>1.1000000000000001E-3</v></c>                |                      | false | 0.0011
            <c><f>0.1+0.2</f><v>0.30000000000000004</v></c>    |                      | false | 0.3
            <c t='str'><f>TEXT(1)</f><v>12</v></c>             |                      | false | 12
            <c s='1'><v>5.6999999999999995E-2</v></c>          | 10                   | false | 0.057
            <c s='1'><v>43905</v></c>                          | 0 "days"             | false | 43905
            <c s='1'><v>43905</v></c>                          | [Red]0.0\\m          | false | 43905
            <c s='1'><v>0.5</v></c>                            | h:mm AM/PM           | false | 0.5
            <c s='1'><v>1.5</v></c>                            | [h]:mm               | false | 1.5
            <c s='1'><v>43905</v></c>                          | 14                   | false | 2020-03-15
            <c s='1'><v>43905</v></c>                          | 31                   | false | 2020-03-15
            <c s='1'><v>42443</v></c>                          | [$-409]mmmm          | true  | 2020-03-15
            <c s='1'><f>A1+1</f><v>59</v></c>                  | yyyy-mm-dd           | false | 1900-02-28
            <c s='1'><v>61</v></c>                             | yyyy-mm-dd           | false | 1900-03-01
            <c s='1'><v>43905.520844907405</v></c>             | 22                   | false | 2020-03-15 12:30:01
            <c><v>9007199254740993</v></c>                     | 0                    | false | 9007199254740993
            <c s='1'><v>43905</v></c>                          | 32                   | false | 43905
            <c t='d' s='1'><v>2020-03-15T00:00:00</v></c>      | 14                   | true  | 2020-03-15
            <c t='d'><v>1850-03-15</v></c>                     |                      | false | 1850-03-15
            <c t='d'><v>2020-03-15T12:30:00.99999979</v></c>   |                      | false | 2020-03-15 12:30:01
            <c t='d'><v>2020-03-15T12:30:01.000Z</v></c>       |                      | false | 2020-03-15 12:30:01
            <c t='d'><v>2020-03-15T12:30:01+01:00</v></c>      |                      | false | 2020-03-15 11:30:01
            <c t='d' s='1'><v>18:00:00.000</v></c>             | h:mm                 | false | 0.75
            <c t='d' s='1'><v>PT36H</v></c>                    | [h]:mm               | false | 1.5
            <c t='s'><v>1</v></c>                              |                      | false | 12
            <c t='inlineStr'><is><t>_x0031_3</t></is></c>      |                      | false | 13
            <c t='str'><f>A1</f><v>1_x0034_</v></c>            |                      | false | 14
            """)
    void readsCellsAsTheyWereTyped(String cell, String format, boolean from1904, String expected) throws IOException {
        CodedTable table = reader.readCoded(new ByteArrayInputStream(withCell(cell, format, from1904)));
        assertEquals(
                expected,
                table.codings().text("x", table.data().columns().get("x").get(0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            <c t='e'><f>1/0</f><v>#DIV/0!</v></c>   | (sheet 'S'), line 2, column 'x': '#DIV/0!' is a failed formula
            <c><f>1+1</f></c>                       | the formula has no saved result
            <c><f>1+1</f><v></v></c>                | the formula has no saved result
            <c t='e'><v>#N/A</v></c>                | no complete row
            <c t='str'><f>""</f><v></v></c>         | no complete row
            <c><v>1e999999999</v></c>               | exponent
            <c><v>one</v></c>                       | damaged
            <c><v>1</c>                             | damaged
            """)
    void refusesBadCells(String cell, String expected) {
        reader.columns(List.of("x"));
        assertRefuses(expected, () -> read(withCell(cell, null, false)));
    }

    @Test
    void readsTheStrictForm() throws IOException {
        Map<String, String> parts = parts("<row><c s='1'><v>42443</v></c><c t='s'><v>1</v></c></row>", "yyyy", true);
        parts.replaceAll((name, xml) -> xml.replace(MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
                .replace(RELATIONS, "http://purl.oclc.org/ooxml/officeDocument/relationships"));
        assertEquals("x: " + LocalDate.of(2020, 3, 15).toEpochDay() + " -> 12", contents(read(zip(parts))));
    }

    @Test
    void readsTheResultsOfSharedAndArrayFormulas() throws IOException {
        String rows = """
                <row><c><f t='shared' si='0' ref='A2:A4'>IF(Table1[a],"",'S 2'!B:B)</f><v></v></c><c><v>5</v></c></row>
                <row><c><f t='shared' si='0'/><v></v></c><c><f t='array' ref='B3:B4'>C1:C2</f><v>6</v></c></row>
                <row><c><f t='shared' si='0'/><v>0.30000000000000004</v></c><c><v>7</v></c></row>
                """;
        assertEquals("x: 0.3 -> 7", contents(read(zip(parts(rows, null, false)))));
    }

    @Test
    void readsASheetThatPacksVeryWellBesideManyPicturesAndAFlawedPart() throws IOException {
        Map<String, String> parts = parts("<row><c><v>1</v></c><c><v>7</v></c></row>".repeat(20_000), null, false);
        for (int i = 0; i < 1_100; i++) {
            parts.put("xl/media/image" + i + ".png", "");
        }
        parts.put("docProps/core.xml", "<cut");
        assertEquals(20_000, read(zip(parts)).rows());
    }

    /** Newer versions of Java count these against a limit. */
    @Test
    void readsTextWithVeryManyEscapes() throws IOException {
        String text = "<t>" + "&amp;".repeat(150_000) + "</t>";
        String row = "<row><c><v>1</v></c><c><v>7</v></c><c t='inlineStr'><is>" + text + "</is></c></row>";
        Map<String, String> parts = parts(row, null, false);
        parts.replaceAll((name, xml) -> xml.replace("</sst>", "<si>" + text + "</si></sst>"));
        assertEquals("x: 1 -> 7", contents(read(zip(parts))));
        assertNull(System.getProperty("jdk.xml.totalEntitySizeLimit"));
    }

    @Test
    void choosesTheSheetWithTheColumns() throws IOException {
        byte[] bytes = written(book -> {
            sheet(book, "Notes", "remark", 1);
            book.newWorksheet("Empty");
            sheet(book, "Old", "y", 2).setVisibilityState(VisibilityState.HIDDEN);
            sheet(book, "Data", "y", 3);
        });
        assertEquals("3", values(read(bytes).columns().get("x")));
        assertMentions(notices, "Read the sheet 'Data'");
        reader.sheet("old");
        assertEquals("2", values(read(bytes).columns().get("x")));
        reader.sheet("4");
        assertEquals("3", values(read(bytes).columns().get("x")));
        reader.sheet("New");
        assertRefuses("one of 'Notes', 'Empty', 'Old' and 'Data'", () -> read(bytes));
    }

    @Test
    void asksWhichOfTwoSheets() throws IOException {
        byte[] bytes = written(book -> List.of("A", "B").forEach(name -> sheet(book, name, "y", 1)));
        assertRefuses("('A' and 'B'); choose one with the option 'sheet'", () -> read(bytes));
    }

    @Test
    void namesOtherKindsOfFile() throws IOException {
        assertRefuses("old .xls format", () -> read("\u00d0\u00cf\u0011\u00e0\u00a1\u00b1".getBytes(ISO_8859_1)));
        assertRefuses("no .xlsx workbook", () -> read(zip(Map.of("data.csv", "x,y\n1,2\n"))));
    }

    @Test
    void refusesAWorkbookThatUnpacksWithoutEnd() throws IOException {
        byte[] bytes = withCell("<c><v>1</v></c>", null, false);
        int topByteOfSize = new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2") + 27;
        bytes[topByteOfSize] = (byte) 0xf0;
        assertRefuses("limit of 2 GiB", () -> read(bytes));
    }

    @Test
    void damageIsRefusedOrHarmless() throws IOException {
        byte[] whole = written(book -> sheet(book, "Data", "y", 12_345));
        assertRefuses("cut short", () -> read(Arrays.copyOf(whole, whole.length / 2)));
        Random random = new Random(9);
        for (int trial = 0; trial < 150; trial++) {
            byte[] bytes = whole.clone();
            bytes[random.nextInt(4, bytes.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertEquals("x: 12345 -> 7", contents(read(bytes)));
            } catch (BadInputException e) {
                assertFalse(e.getMessage().contains("\n"), e.getMessage());
            }
        }
    }
}
