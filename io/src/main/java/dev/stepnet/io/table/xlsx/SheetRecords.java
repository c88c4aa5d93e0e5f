package dev.stepnet.io.table.xlsx;

import dev.stepnet.io.table.cell.Records;
import dev.stepnet.io.table.cell.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet, numbered as a spreadsheet shows them. The workbook closes them. */
public final class SheetRecords implements Records {
    /** No spreadsheet has more, and a gap in the numbering takes time to pass. */
    private static final int LAST_ROW = 1 << 24;

    private final String name;
    private final SheetCells cells;
    private final Iterator<org.apache.poi.ss.usermodel.Row> rows;
    private @Nullable Row ahead;
    private long lastRead;
    private long line;

    SheetRecords(String name, Iterable<org.apache.poi.ss.usermodel.Row> sheet, SheetCells cells, long firstLine) {
        this.name = name;
        this.cells = cells;
        this.line = firstLine;
        try {
            this.rows = sheet.iterator();
        } catch (RuntimeException e) {
            throw Workbook.unreadable(name, e);
        }
    }

    public String name() {
        return name;
    }

    /** A file leaves out the rows that were never touched; they come back here as blank ones. */
    @Override
    public @Nullable Row next() {
        while (ahead == null || ahead.line() < line) {
            ahead = read();
            if (ahead == null) {
                return null;
            }
        }
        return ahead.line() == line++ ? ahead : Row.blank(line - 1);
    }

    private @Nullable Row read() {
        try {
            return rows.hasNext() ? convert(rows.next()) : null;
        } catch (RuntimeException e) {
            throw Workbook.unreadable(name, e);
        }
    }

    private Row convert(org.apache.poi.ss.usermodel.Row row) {
        lastRead = Math.max(lastRead, row.getRowNum()) + 1;
        if (lastRead > LAST_ROW) {
            throw new IllegalStateException("a row lies outside the sheet");
        }
        List<String> texts = new ArrayList<>();
        BitSet numbers = new BitSet();
        for (Cell cell : row) {
            int column = cell.getColumnIndex();
            if (column < 0 || column >= Row.MAX_CELLS) {
                throw new IllegalStateException("a cell lies outside the sheet");
            }
            while (texts.size() < column) {
                texts.add("");
            }
            StoredCell stored = StoredCell.of(cell);
            numbers.set(column, stored.isNumeric());
            texts.add(cells.text(stored));
        }
        while (!texts.isEmpty() && texts.get(texts.size() - 1).isEmpty()) {
            texts.remove(texts.size() - 1);
        }
        return texts.isEmpty() ? Row.blank(lastRead) : new Row(lastRead, texts, numbers);
    }
}
