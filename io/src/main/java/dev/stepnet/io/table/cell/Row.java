package dev.stepnet.io.table.cell;

import java.util.AbstractList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row as typed, and the line of the file on which it starts.
 *
 * @param stored the cells that a workbook stores as numbers, whose points can only mark decimals; null for text
 */
public record Row(long line, List<String> cells, @Nullable BitSet stored) {
    /** The width of a spreadsheet. */
    public static final int MAX_CELLS = 16_384;

    private static final List<String> NOTHING = List.of("");

    /** Cells whose kinds and values are known without reading their texts. */
    public abstract static class TypedCells extends AbstractList<String> {
        public abstract ParsedCell parsed(int index);

        @Override
        public String get(int index) {
            return parsed(index).text();
        }
    }

    public static Row blank(long line) {
        return new Row(line, NOTHING, null);
    }

    public boolean isBlank() {
        return firstFilled().isEmpty();
    }

    /** The first cell that is not blank, without its padding; empty if there is none. */
    public String firstFilled() {
        for (String cell : cells) {
            String text = ParsedCell.trim(cell);
            if (!text.isEmpty()) {
                return text;
            }
        }
        return "";
    }

    public List<String> filled() {
        return cells.stream()
                .map(ParsedCell::trim)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** Whether the row could be a header on the strength of its cells: no number, date or sign of a missing value. */
    public boolean hasOnlyWords() {
        return filled().stream().allMatch(text -> ParsedCell.of(text).kind() == ParsedCell.Kind.TEXT);
    }

    public ParsedCell cell(int index) {
        if (cells instanceof TypedCells typed) {
            return typed.parsed(index);
        }
        ParsedCell cell = ParsedCell.of(cells.get(index));
        return stored != null && stored.get(index) ? cell.unmarked() : cell;
    }
}
