package dev.stepnet.io.table.xlsx;

import dev.stepnet.io.table.cell.Records;
import dev.stepnet.io.table.cell.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of a sheet, numbered as a spreadsheet shows them. The workbook closes them. */
public final class SheetRecords implements Records {
    /** No spreadsheet has more, and a gap in the numbering takes time to pass. */
    private static final int LAST_ROW = 1 << 24;

    private final String name;
    private final SheetCells cells;
    private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
    private @Nullable Row ahead;
    private long lastRead;
    private long line;

    @SuppressWarnings("StreamResourceLeak")
    public SheetRecords(String name, Sheet sheet, SheetCells cells, long firstLine) {
        this.name = name;
        this.cells = cells;
        this.line = firstLine;
        try {
            this.rows = sheet.openStream().iterator();
        } catch (IOException | RuntimeException e) {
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

    private Row convert(org.dhatim.fastexcel.reader.Row row) {
        lastRead = Math.max(lastRead + 1, row.getRowNum());
        if (lastRead > LAST_ROW || row.getCellCount() > Row.MAX_CELLS) {
            throw new IllegalStateException("a cell lies outside the sheet");
        }
        List<String> texts = new ArrayList<>(row.getCellCount());
        BitSet numbers = new BitSet();
        for (org.dhatim.fastexcel.reader.Cell cell : row) {
            numbers.set(texts.size(), cell != null && cell.getValue() instanceof Number);
            texts.add(cell == null ? "" : cells.text(cell));
        }
        while (!texts.isEmpty() && texts.get(texts.size() - 1).isEmpty()) {
            texts.remove(texts.size() - 1);
        }
        return texts.isEmpty() ? Row.blank(lastRead) : new Row(lastRead, texts, numbers);
    }
}
