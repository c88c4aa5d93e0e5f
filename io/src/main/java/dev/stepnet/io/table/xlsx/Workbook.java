package dev.stepnet.io.table.xlsx;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.file.WholeFile;
import dev.stepnet.io.table.cell.HeaderFinder;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.text.Words;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** An .xlsx file, and the choice of its sheet. */
public final class Workbook implements Closeable {
    private static final int MAX_MEBIBYTES = 512;

    private final String name;
    private final ReadableWorkbook book;

    public Workbook(String name, InputStream stream) {
        this.name = name;
        byte[] bytes =
                WholeFile.read(new Source(name, () -> stream), MAX_MEBIBYTES, "a workbook; save the sheet as CSV");
        try {
            ZipCheck.verify(name, bytes);
            this.book = open(bytes);
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw unreadable(name, e);
        }
    }

    private static ReadableWorkbook open(byte[] bytes) throws IOException {
        try {
            return new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, false));
        } catch (ExcelReaderException e) {
            // This is how the reader says that there are no styles. Such a workbook is valid, and has no dates.
            if ("null not found".equals(e.getMessage())) {
                return new ReadableWorkbook(new ByteArrayInputStream(bytes));
            }
            throw e;
        }
    }

    /** The reader reports a flaw with any exception that it happens to run into. */
    public static BadInputException unreadable(String name, Exception cause) {
        return new BadInputException(
                name + " is damaged, cut short or no ordinary .xlsx workbook;"
                        + " open it in a spreadsheet program, and save it again as .xlsx or CSV",
                cause);
    }

    /** The sheet that is named, or else the only visible one with most of the wanted columns. */
    public SheetRecords choose(
            @Nullable String given, @Nullable Integer headerLine, List<String> wanted, Consumer<String> notices) {
        List<Sheet> sheets = book.getSheets().toList();
        if (given != null) {
            return records(named(sheets, given), headerLine);
        }
        TreeMap<Long, List<Sheet>> byMatches = new TreeMap<>();
        for (Sheet sheet : sheets) {
            if (sheet.getVisibility() == SheetVisibility.VISIBLE) {
                HeaderFinder finder =
                        new HeaderFinder(records(sheet, headerLine).take(HeaderFinder.SAMPLE), wanted);
                if (!finder.isEmpty()) {
                    byMatches
                            .computeIfAbsent(finder.matches(), matches -> new ArrayList<>())
                            .add(sheet);
                }
            }
        }
        Map.Entry<Long, List<Sheet>> best = byMatches.lastEntry();
        if (best == null) {
            throw new BadInputException(name + " is empty at the top of each visible sheet; name one of "
                    + names(sheets) + " with --sheet");
        }
        if (best.getValue().size() > 1) {
            throw new BadInputException(name + " has several sheets that could hold the table ("
                    + names(best.getValue()) + "); choose one with --sheet");
        }
        if (byMatches.size() > 1) {
            notices.accept("Read the sheet " + names(best.getValue()) + "; --sheet names another.");
        }
        return records(best.getValue().get(0), headerLine);
    }

    private Sheet named(List<Sheet> sheets, String typed) {
        String folded = Spellings.fold(typed.strip());
        return sheets.stream()
                .filter(sheet ->
                        Spellings.fold(String.valueOf(sheet.getName()).strip()).equals(folded))
                .findFirst()
                .or(() -> sheets.stream()
                        .filter(sheet -> Integer.toString(sheet.getIndex() + 1).equals(folded))
                        .findFirst())
                .orElseThrow(() -> new BadInputException(
                        name + " has no sheet " + Words.quote(typed) + "; give --sheet one of " + names(sheets)));
    }

    private static String names(List<Sheet> sheets) {
        return Words.quoteAll(
                sheets.stream().map(sheet -> String.valueOf(sheet.getName())).toList());
    }

    private SheetRecords records(Sheet sheet, @Nullable Integer headerLine) {
        return new SheetRecords(
                name + " (sheet " + names(List.of(sheet)) + ")",
                sheet,
                new SheetCells(book.isDate1904()),
                headerLine == null ? 1 : headerLine);
    }

    @Override
    public void close() throws IOException {
        book.close();
    }
}
