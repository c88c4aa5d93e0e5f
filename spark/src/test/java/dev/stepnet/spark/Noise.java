package dev.stepnet.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.data.Dataset;
import dev.stepnet.io.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A table of noisy labels, in a file and read back. */
record Noise(Path file, Dataset data) {
    static Noise of(Path folder, int rows, int inputs) throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int j = 0; j < inputs; j++) {
            text.append('x').append(j).append(',');
        }
        text.append("y\n");
        for (int row = 0; row < rows; row++) {
            int sum = 0;
            for (int value : random.ints(inputs, -500, 500).toArray()) {
                text.append(value).append(',');
                sum += value;
            }
            text.append(sum + random.nextInt(2400) > 1200 ? "1\n" : "0\n");
        }
        Path file = Files.writeString(folder.resolve("noise.csv"), text);
        return new Noise(file, TableReader.forTarget("y").read(file));
    }

    /** Writes the table as a workbook too, with the fewest parts that one may have. */
    Path workbook() throws IOException {
        String formats = "http://schemas.openxmlformats.org/";
        String main = " xmlns='" + formats + "spreadsheetml/2006/main'";
        String links = formats + "officeDocument/2006/relationships";
        String link = "<Relationships xmlns='" + formats + "package/2006/relationships'><Relationship Id='r1' Type='"
                + links + "/%s' Target='%s'/></Relationships>";
        String type = "<Override PartName='/xl/%s.xml'"
                + " ContentType='application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml'/>";
        Map<String, String> parts = Map.of(
                "[Content_Types].xml",
                "<Types xmlns='" + formats + "package/2006/content-types'><Default Extension='rels'"
                        + " ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
                        + type.formatted("workbook", "sheet.main") + type.formatted("sheet1", "worksheet") + "</Types>",
                "_rels/.rels",
                link.formatted("officeDocument", "xl/workbook.xml"),
                "xl/_rels/workbook.xml.rels",
                link.formatted("worksheet", "sheet1.xml"),
                "xl/workbook.xml",
                "<workbook" + main + " xmlns:r='" + links
                        + "'><sheets><sheet name='noise' sheetId='1' r:id='r1'/></sheets></workbook>",
                "xl/sheet1.xml",
                "<worksheet" + main + "><sheetData>" + sheetRows() + "</sheetData></worksheet>");
        Path workbook = file.resolveSibling("noise.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(workbook))) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return workbook;
    }

    private String sheetRows() throws IOException {
        StringBuilder xml = new StringBuilder();
        int row = 0;
        for (String line : Files.readAllLines(file)) {
            xml.append("<row r='").append(++row).append("'>");
            char column = 'A';
            for (String cell : line.split(",", -1)) {
                String form =
                        row == 1 ? "<c r='%c%s' t='inlineStr'><is><t>%s</t></is></c>" : "<c r='%c%s'><v>%s</v></c>";
                xml.append(form.formatted(column++, row, cell));
            }
            xml.append("</row>");
        }
        return xml.toString();
    }
}
