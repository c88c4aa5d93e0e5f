package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.io.table.cell.Mark;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.text.DateText;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbers or dates of one column as they are read, and enough about its other cells to tell a typo from text. */
public final class ColumnValues {
    /** The first cell of a kind, and how many there are. */
    private static final class Tally {
        private final long line;
        private final ParsedCell cell;
        private int count;

        Tally(long line, ParsedCell cell) {
            this.line = line;
            this.cell = cell;
        }
    }

    private final ColumnReader reader;
    private final Column.Builder values = Column.builder();
    private final BitSet missing = new BitSet();
    private final BitSet lonePoints = new BitSet();
    private final BitSet loneCommas = new BitSet();

    /** The dates that came before the order of day and month was known, by row. */
    private final Map<Integer, DateText> waiting = new HashMap<>();

    private final Map<ParsedCell.Kind, Tally> tallies = new EnumMap<>(ParsedCell.Kind.class);
    private @Nullable Column whole;
    private int rows;
    private int stored;

    public ColumnValues(ColumnReader reader) {
        this.reader = reader;
    }

    public ColumnReader reader() {
        return reader;
    }

    public String name() {
        return reader.name();
    }

    public void add(long line, ParsedCell cell) {
        if (cell.kind() == ParsedCell.Kind.NUMBER) {
            store(line, cell.value());
            if (cell.mark().isLone()) {
                (cell.mark() == Mark.LONE_POINT ? lonePoints : loneCommas).set(rows);
            }
        } else if (cell.date() != null) {
            BigDecimal seconds = reader.dates().early(cell.date());
            if (seconds == null) {
                waiting.put(rows, cell.date());
            } else {
                store(line, seconds);
            }
        } else if (cell.isMissingNumber()) {
            missing.set(rows);
        }
        Tally tally = tallies.get(cell.kind());
        if (tally == null) {
            tally = new Tally(line, cell);
            tallies.put(cell.kind(), tally);
        }
        tally.count++;
        rows++;
    }

    /** Instead of any {@link #add}: all rows at once, from {@link RowReader#doubles}. */
    public void addAll(double[] cells) {
        double[] filled = cells;
        for (int row = 0; row < cells.length; row++) {
            if (Double.isNaN(cells[row])) {
                filled = missing.isEmpty() ? cells.clone() : filled;
                filled[row] = 0;
                missing.set(row);
            }
        }
        whole = Column.of(filled);
        rows = cells.length;
        stored = rows;
        int first = missing.nextClearBit(0);
        if (first < rows) {
            Tally numbers = new Tally(first, ParsedCell.of(whole.get(first)));
            numbers.count = rows - missing.cardinality();
            tallies.put(ParsedCell.Kind.NUMBER, numbers);
        }
    }

    private void store(long line, BigDecimal value) {
        padTo(rows);
        try {
            values.add(value);
        } catch (BadInputException e) {
            throw reader.error(line, String.valueOf(e.getMessage()));
        }
        stored++;
    }

    /** Other cells are stored, as zeros, only once a value follows them, so that a text column takes no memory. */
    private void padTo(int size) {
        for (; stored < size; stored++) {
            values.add(BigDecimal.ZERO);
        }
    }

    public BitSet missing() {
        return missing;
    }

    public boolean has(ParsedCell.Kind kind) {
        return count(kind) > 0;
    }

    private int count(ParsedCell.Kind kind) {
        Tally tally = tallies.get(kind);
        return tally == null ? 0 : tally.count;
    }

    /** What the column is meant as, even if some cells are mistyped: numbers, dates, text, or nothing (missing). */
    public ParsedCell.Kind meant() {
        int numbers = count(ParsedCell.Kind.NUMBER) + count(ParsedCell.Kind.FAULTY);
        int dates = count(ParsedCell.Kind.DATE);
        int texts = count(ParsedCell.Kind.TEXT);
        if (dates > count(ParsedCell.Kind.NUMBER) && dates >= texts) {
            return ParsedCell.Kind.DATE;
        }
        if (numbers > 0 && numbers >= texts) {
            return ParsedCell.Kind.NUMBER;
        }
        return texts > 0 ? ParsedCell.Kind.TEXT : ParsedCell.Kind.MISSING;
    }

    /** The first cell of a kind that the column has, with its line. */
    public String example(ParsedCell.Kind kind) {
        Tally first = tallies.get(kind);
        return first == null ? "" : Words.quote(first.cell.text()) + " on line " + first.line;
    }

    /** Whether the first text starts like a number or a date, as 12 kg does. */
    public boolean startsWithFigure() {
        Tally first = tallies.get(ParsedCell.Kind.TEXT);
        return first != null && Character.isDigit(first.cell.text().charAt(0));
    }

    /** Refuses the first cell that is neither missing nor of this kind. */
    public void require(ParsedCell.Kind kind, String advice) {
        Tally odd = null;
        for (Tally first : tallies.values()) {
            boolean fits = first.cell.kind() == kind || first.cell.isMissingNumber();
            odd = !fits && (odd == null || first.line < odd.line) ? first : odd;
        }
        if (odd != null) {
            throw reader.notA(kind, odd.line, odd.cell, advice);
        }
    }

    /** The final values, dates as seconds since 1970, once the reader is settled. */
    public Column without(BitSet dropped) {
        padTo(rows);
        Column all = whole == null ? values.build() : whole;
        if (dropped.isEmpty() && waiting.isEmpty() && !reader.numbers().movesMarks()) {
            return all;
        }
        Column.Builder kept = Column.builder();
        for (int row = dropped.nextClearBit(0); row < rows; row = dropped.nextClearBit(row + 1)) {
            DateText date = waiting.isEmpty() ? null : waiting.get(row);
            Mark mark = lonePoints.get(row) ? Mark.LONE_POINT : loneCommas.get(row) ? Mark.LONE_COMMA : Mark.NONE;
            kept.add(
                    date == null
                            ? reader.numbers().value(mark, all.get(row))
                            : reader.dates().seconds(date));
        }
        return kept.build();
    }
}
