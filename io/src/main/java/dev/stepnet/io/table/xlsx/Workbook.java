package dev.stepnet.io.table.xlsx;

import com.github.pjfanning.xlsx.StreamingReader;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.table.cell.HeaderFinder;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Date1904Support;
import org.jspecify.annotations.Nullable;

/** An .xlsx file, and the choice of its sheet. */
public final class Workbook implements Closeable {
    private final String name;
    private final File parts;
    private final org.apache.poi.ss.usermodel.Workbook book;
    private final List<Tab> tabs;

    /** A sheet, with its position counted from 1. */
    private record Tab(String name, int position, boolean visible) {}

    public Workbook(String name, InputStream stream) {
        this.name = name;
        this.parts = WorkbookParts.unpack(name, stream).toFile();
        try {
            this.book = ReaderSettings.open(() -> StreamingReader.builder().open(parts));
            this.tabs = IntStream.range(0, book.getNumberOfSheets())
                    .mapToObj(this::tab)
                    .toList();
        } catch (RuntimeException e) {
            throw unreadable(name, e);
        } finally {
            // Where an open file can be deleted, not even a killed run leaves this one behind.
            parts.delete();
        }
    }

    private Tab tab(int index) {
        boolean hidden = book.isSheetHidden(index) || book.isSheetVeryHidden(index);
        return new Tab(SheetCells.unescaped(book.getSheetName(index)), index + 1, !hidden);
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
        if (given != null) {
            return records(named(given), headerLine);
        }
        TreeMap<Long, List<Tab>> byMatches = new TreeMap<>();
        for (Tab sheet : tabs) {
            if (sheet.visible()) {
                HeaderFinder finder =
                        new HeaderFinder(records(sheet, headerLine).take(HeaderFinder.SAMPLE), wanted);
                if (!finder.isEmpty()) {
                    byMatches
                            .computeIfAbsent(finder.matches(), matches -> new ArrayList<>())
                            .add(sheet);
                }
            }
        }
        Map.Entry<Long, List<Tab>> best = byMatches.lastEntry();
        if (best == null) {
            throw new BadInputException(name + " is empty at the top of each visible sheet; name one of " + names(tabs)
                    + " with " + OptionName.SHEET);
        }
        if (best.getValue().size() > 1) {
            throw new BadInputException(name + " has several sheets that could hold the table ("
                    + names(best.getValue()) + "); choose one with " + OptionName.SHEET);
        }
        if (byMatches.size() > 1) {
            notices.accept("Read the sheet " + names(best.getValue()) + "; " + OptionName.SHEET + " names another.");
        }
        return records(best.getValue().get(0), headerLine);
    }

    private Tab named(String typed) {
        String folded = Spellings.fold(typed.strip());
        return tabs.stream()
                .filter(sheet -> Spellings.fold(sheet.name().strip()).equals(folded))
                .findFirst()
                .or(() -> tabs.stream()
                        .filter(sheet -> Integer.toString(sheet.position()).equals(folded))
                        .findFirst())
                .orElseThrow(() -> new BadInputException(name + " has no sheet " + Words.quote(typed) + "; give "
                        + OptionName.SHEET + " one of " + names(tabs)));
    }

    private static String names(List<Tab> sheets) {
        return Words.quoteAll(sheets.stream().map(Tab::name).toList());
    }

    private SheetRecords records(Tab sheet, @Nullable Integer headerLine) {
        return new SheetRecords(
                name + " (sheet " + names(List.of(sheet)) + ")",
                () -> ReaderSettings.open(book.getSheetAt(sheet.position() - 1)::iterator),
                new SheetCells(((Date1904Support) book).isDate1904()),
                headerLine == null ? 1 : headerLine);
    }

    @Override
    public void close() throws IOException {
        try {
            book.close();
        } finally {
            parts.delete();
        }
    }
}
