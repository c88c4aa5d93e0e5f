package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.DecimalRow;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.SkippedRows;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows as values of a model's inputs, coded as in training. Reads a little ahead, and further while the
 * meaning of a number or a date is open, so that any length fits in memory.
 */
final class CodedRows {
    private static final int CELLS_AHEAD = 1 << 13;
    private static final int MOST_CELLS_AHEAD = 1 << 20;

    /** A row. Without fills, it has no values if one is missing or is a category that training did not see. */
    record Coded(Row row, @Nullable List<BigDecimal> values) {}

    /** A field that has a double for the row has no cell. */
    private record Read(Row row, @Nullable ParsedCell[] cells) {}

    /** One of the model's inputs: its position in a row, how a cell becomes its value, and its value without one. */
    private record Input(
            int position,
            UnaryOperator<BigDecimal> encoder,
            @Nullable BigDecimal whenMissing,
            boolean marksGaps) {}

    /**
     * A column of the table, with the inputs that it makes.
     *
     * @param levels null unless it holds categories
     * @param doubles null unless it holds numbers, and a frame has them as doubles
     */
    private record Field(
            ColumnReader reader,
            ParsedCell.Kind kind,
            @Nullable LevelMatcher levels,
            double @Nullable [] doubles,
            List<Input> inputs) {
        boolean isFilled() {
            return inputs.get(0).whenMissing() != null;
        }

        /** NaN if there is none. */
        double asDouble(Row row) {
            return doubles == null ? Double.NaN : doubles[(int) row.line()];
        }

        ParsedCell read(Row row) {
            return levels == null ? reader.read(row, kind) : reader.readText(row);
        }

        /** The cell as a {@link Coding} takes it. Null if it is missing, or is no level. */
        @Nullable
        BigDecimal number(ParsedCell cell) {
            if (levels == null) {
                return cell.isMissingNumber() ? null : reader.value(cell);
            }
            int level = levels.indexOf(cell);
            return level == LevelMatcher.UNKNOWN ? null : BigDecimal.valueOf(level);
        }
    }

    private final RowReader rows;
    private final int size;
    private final List<Field> fields;
    private final List<ColumnReader> numeric;
    private final Consumer<String> notices;
    private final Queue<Read> ahead = new ArrayDeque<>();
    private final SkippedRows missing = new SkippedRows();
    private final SkippedRows unseen = new SkippedRows();
    private final SkippedRows unseenButFilled = new SkippedRows();
    private boolean ended;
    private long given;
    private LongConsumer progress = rows -> {};

    CodedRows(RowReader rows, List<String> inputs, Codings codings, Consumer<String> notices) {
        rows.header().requireDistinct(codings.columns(inputs));
        Map<Coding, List<Input>> made = new LinkedHashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
            String input = inputs.get(i);
            made.computeIfAbsent(codings.ofInput(input), first -> new ArrayList<>())
                    .add(new Input(
                            i,
                            codings.encoder(input),
                            codings.whenMissing(input).orElse(null),
                            codings.missingIndicator(input).isPresent()));
        }
        if (codings.decimalComma()) {
            rows.expectDecimalComma();
        }
        this.rows = rows;
        this.size = inputs.size();
        this.fields = made.entrySet().stream()
                .map(column -> field(rows, column.getKey(), column.getValue()))
                .toList();
        this.numeric = fields.stream()
                .filter(field -> field.levels() == null)
                .map(Field::reader)
                .toList();
        this.notices = notices;
    }

    private static Field field(RowReader rows, Coding coding, List<Input> inputs) {
        ColumnReader reader = new ColumnReader(rows, coding.column());
        return coding.match(
                numeric -> new Field(
                        reader,
                        ParsedCell.Kind.NUMBER,
                        null,
                        rows.doubles(rows.header().indexOf(coding.column())),
                        inputs),
                time -> new Field(reader, ParsedCell.Kind.DATE, null, null, inputs),
                category -> {
                    rows.expect(category.levels());
                    LevelMatcher levels =
                            new LevelMatcher(category.levels(), rows.format().matchCase());
                    return new Field(reader, ParsedCell.Kind.TEXT, levels, null, inputs);
                });
    }

    /** Has a listener told, between two blocks of rows, how many were handed out. */
    void onProgress(LongConsumer listener) {
        progress = listener;
    }

    /** Null at the end. */
    @Nullable
    Coded next() {
        if (ahead.isEmpty() && !ended) {
            progress.accept(given);
            readUntilSettled();
            given += ahead.size();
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
            @Nullable ParsedCell[] cells = new ParsedCell[fields.size()];
            for (int i = 0; i < cells.length; i++) {
                Field field = fields.get(i);
                cells[i] = Double.isNaN(field.asDouble(row)) ? field.read(row) : null;
            }
            ahead.add(new Read(row, cells));
        }
    }

    private @Nullable List<BigDecimal> values(Read read) {
        DecimalRow values = new DecimalRow(size);
        String unseenLevel = null;

        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            ParsedCell cell = read.cells()[i];
            if (cell == null) {
                put(field.asDouble(read.row()), field.inputs(), values);
                continue;
            }
            BigDecimal number = field.number(cell);
            if (number == null && field.isFilled()) {
                field.inputs()
                        .forEach(input -> values.put(input.position(), Objects.requireNonNull(input.whenMissing())));
                if (!cell.isMissingNumber()) {
                    unseenLevel = Words.quote(cell.text()) + " in "
                            + Words.quote(field.reader().name());
                }
                continue;
            }
            if (number == null) {
                String column = Words.quote(field.reader().name());
                if (cell.isMissingNumber()) {
                    missing.add(read.row().line(), column);
                } else {
                    unseen.add(read.row().line(), Words.quote(cell.text()) + " in " + column);
                }
                return null;
            }
            for (Input input : field.inputs()) {
                values.put(input.position(), input.encoder().apply(number));
            }
        }
        if (unseenLevel != null) {
            unseenButFilled.add(read.row().line(), unseenLevel);
        }
        return values;
    }

    /** A number is its own code, and is not missing. */
    private static void put(double number, List<Input> inputs, DecimalRow values) {
        for (int i = 0; i < inputs.size(); i++) {
            Input input = inputs.get(i);
            values.put(input.position(), input.marksGaps() ? 0 : number);
        }
    }

    SkippedRows missing() {
        return missing;
    }

    SkippedRows unseen() {
        return unseen;
    }

    /** To be called after the last row. */
    void reportFilledLevels() {
        if (unseenButFilled.rows() > 0) {
            notices.accept("In " + Words.count(unseenButFilled.rows(), "row")
                    + ", a category that training did not see (" + unseenButFilled.causes()
                    + ") counts as a missing value: " + unseenButFilled.lines() + ".");
        }
    }

    /** To be called after the last row, by a caller that answers each row. */
    void reportUnanswered() {
        reportFilledLevels();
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
