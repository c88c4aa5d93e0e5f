package dev.stepnet.io;

import static dev.stepnet.io.Tables.assertMentions;
import static dev.stepnet.io.Tables.assertRefuses;
import static dev.stepnet.io.Tables.contents;
import static dev.stepnet.io.Tables.values;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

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

    /** A workbook whose one value of x is this XML, which no writer would let a test choose. Style 1 has the format. */
    private static byte[] withCell(String cell, String format, boolean from1904) throws IOException {
        Map<String, String> parts = new LinkedHashMap<>();
        String styles =
                format == null ? "" : "<Override PartName='/xl/styles.xml' ContentType='" + OFFICE + "styles+xml'/>";
        parts.put("[Content_Types].xml", "<Types>" + styles + "</Types>");
        parts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>"
                        + "<workbookPr date1904='" + from1904
                        + "'/><sheets><sheet name='S' r:id='a'/></sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", "<Relationships><Relationship Id='a' Target='s.xml'/></Relationships>");
        if (format != null) {
            parts.put(
                    "xl/styles.xml",
                    "<styleSheet><numFmt numFmtId='164' formatCode='" + format + "'/><cellXfs><xf numFmtId='0'/>"
                            + "<xf numFmtId='" + (format.matches("\\d\\d") ? format : "164")
                            + "'/></cellXfs></styleSheet>");
        }
        parts.put(
                "xl/s.xml",
                "<worksheet><sheetData><row><c t='inlineStr'><is><t>x</t></is></c><c t='inlineStr'><is><t>y</t></is></c>"
                        + "</row><row>" + cell + "<c><v>7</v></c></row></sheetData></worksheet>");
        return zip(parts);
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
        assertRefuses("('A' and 'B'); choose one with --sheet", () -> read(bytes));
    }

    @Test
    void namesOtherKindsOfFile() throws IOException {
        assertRefuses("old .xls format", () -> read("\u00d0\u00cf\u0011\u00e0\u00a1\u00b1".getBytes(ISO_8859_1)));
        assertRefuses("gzip", () -> read(new byte[] {0x1f, (byte) 0x8b, 8, 0}));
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
