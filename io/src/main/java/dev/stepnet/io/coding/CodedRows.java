package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.SkippedRows;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows as values of a model's inputs, coded as in training. Reads a little ahead, and further while the
 * meaning of a number or a date is open, so that any length fits in memory.
 */
final class CodedRows {
    private static final int CELLS_AHEAD = 1 << 13;
    private static final int MOST_CELLS_AHEAD = 1 << 20;

    /** A row, with no values if one is missing or is a category that training did not see. */
    record Coded(Row row, BigDecimal @Nullable [] values) {}

    private record Read(Row row, ParsedCell[] cells) {}

    /**
     * A column of the table.
     *
     * @param levels null unless it holds categories
     * @param inputs the input for each level, or -1; for any other column, each input that reads it
     */
    private record Field(
            ColumnReader reader,
            @Nullable TimeScale scale,
            @Nullable LevelMatcher levels,
            int[] inputs) {}

    private final RowReader rows;
    private final int size;
    private final List<Field> fields;
    private final List<ColumnReader> numeric;
    private final Consumer<String> notices;
    private final Queue<Read> ahead = new ArrayDeque<>();
    private final SkippedRows missing = new SkippedRows();
    private final SkippedRows unseen = new SkippedRows();
    private boolean ended;

    CodedRows(RowReader rows, List<String> inputs, Codings codings, Consumer<String> notices) {
        List<String> columns = codings.columns(inputs);
        rows.header().requireDistinct(columns);
        if (codings.decimalComma()) {
            rows.expectDecimalComma();
        }
        this.rows = rows;
        this.size = inputs.size();
        this.fields = columns.stream()
                .map(column -> field(rows, column, inputs, codings))
                .toList();
        this.numeric = fields.stream()
                .filter(field -> field.levels() == null)
                .map(Field::reader)
                .toList();
        this.notices = notices;
    }

    private static Field field(RowReader rows, String column, List<String> inputs, Codings codings) {
        ColumnReader reader = new ColumnReader(rows, column);
        List<String> levels = codings.levels(column);
        if (levels.isEmpty()) {
            int[] places = IntStream.range(0, inputs.size())
                    .filter(i -> inputs.get(i).equals(column))
                    .toArray();
            return new Field(reader, codings.time(column).orElse(null), null, places);
        }
        rows.expect(levels);
        int[] places = levels.stream()
                .mapToInt(level -> inputs.indexOf(new Codings.Indicator(column, level).name()))
                .toArray();
        return new Field(reader, null, new LevelMatcher(levels, rows.format().matchCase()), places);
    }

    /** Null at the end. */
    @Nullable
    Coded next() {
        if (ahead.isEmpty() && !ended) {
            readUntilSettled();
        }
        Read read = ahead.poll();
        return read == null ? null : new Coded(read.row(), values(read));
    }

    private void readUntilSettled() {
        while (true) {
            readBlock();
            try {
                ColumnReader.settle(numeric, notices);
                return;
            } catch (BadInputException e) {
                // A later cell may settle the matter. If none can, the same fault comes up again.
                if (ended || (long) ahead.size() * rows.header().size() > MOST_CELLS_AHEAD) {
                    throw e;
                }
            }
        }
    }

    private void readBlock() {
        for (int held = 0; held < CELLS_AHEAD; held += rows.header().size()) {
            Row row = rows.next();
            if (row == null) {
                ended = true;
                return;
            }
            ParsedCell[] cells = new ParsedCell[fields.size()];
            for (int i = 0; i < cells.length; i++) {
                Field field = fields.get(i);
                cells[i] = field.levels() == null
                        ? field.reader()
                                .read(row, field.scale() == null ? ParsedCell.Kind.NUMBER : ParsedCell.Kind.DATE)
                        : field.reader().readText(row);
            }
            ahead.add(new Read(row, cells));
        }
    }

    private BigDecimal @Nullable [] values(Read read) {
        BigDecimal[] values = new BigDecimal[size];
        Arrays.fill(values, BigDecimal.ZERO);
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            ParsedCell cell = read.cells()[i];
            if (field.levels() == null
                    ? !putValue(field, cell, values)
                    : !putLevel(field, field.levels(), cell, values)) {
                String column = Words.quote(field.reader().name());
                if (cell.isMissingNumber()) {
                    missing.add(read.row().line(), column);
                } else {
                    unseen.add(read.row().line(), Words.quote(cell.text()) + " in " + column);
                }
                return null;
            }
        }
        return values;
    }

    private static boolean putValue(Field field, ParsedCell cell, BigDecimal[] values) {
        if (cell.isMissingNumber()) {
            return false;
        }
        BigDecimal value = field.reader().value(cell);
        for (int input : field.inputs()) {
            values[input] = field.scale() == null ? value : field.scale().ofSeconds(value);
        }
        return true;
    }

    private static boolean putLevel(Field field, LevelMatcher levels, ParsedCell cell, BigDecimal[] values) {
        int level = levels.indexOf(cell);
        if (level != LevelMatcher.UNKNOWN && field.inputs()[level] >= 0) {
            values[field.inputs()[level]] = BigDecimal.ONE;
        }
        return level != LevelMatcher.UNKNOWN;
    }

    SkippedRows missing() {
        return missing;
    }

    SkippedRows unseen() {
        return unseen;
    }

    /** To be called after the last row, by a caller that answers each row. */
    void reportUnanswered() {
        if (missing.rows() > 0) {
            notices.accept("No prediction for " + Words.count(missing.rows(), "row") + " with a missing input: "
                    + missing.lines() + ".");
        }
        if (unseen.rows() > 0) {
            notices.accept("No prediction for " + Words.count(unseen.rows(), "row")
                    + " with a category that training did not see (" + unseen.causes() + "): " + unseen.lines()
                    + ". Correct the spelling, or train on data that has it.");
        }
    }
}
