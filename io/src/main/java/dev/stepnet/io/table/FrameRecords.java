package dev.stepnet.io.table;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.file.Frame;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Records;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.DateText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows of a frame, all of which are data. A row's line is its position, from 0. No number passes through text. */
final class FrameRecords implements Records {
    private static final ParsedCell MISSING = ParsedCell.of("");

    private final List<IntFunction<ParsedCell>> columns = new ArrayList<>();
    private final int rows;
    private int next;

    FrameRecords(Frame frame) {
        this.rows = frame.rows();
        frame.columns().forEach(values -> columns.add(cells(values)));
        // Only a header that has the row number among its names reaches this far.
        columns.add(row -> ParsedCell.of(BigDecimal.valueOf(row + 1L)));
    }

    private static IntFunction<ParsedCell> cells(Frame.Values values) {
        if (values instanceof Frame.Doubles doubles) {
            return row -> number(doubles.values()[row]);
        }
        if (values instanceof Frame.WholeNumbers whole) {
            return row -> whole.values()[row] == Frame.MISSING
                    ? MISSING
                    : ParsedCell.of(BigDecimal.valueOf(whole.values()[row]));
        }
        if (values instanceof Frame.Moments moments) {
            return row -> moment(moments.ticks()[row], moments.decimals());
        }
        Frame.Texts texts = (Frame.Texts) values;
        List<ParsedCell> distinct = texts.distinct().stream()
                .map(text -> texts.literal() ? ParsedCell.word(text) : ParsedCell.of(text))
                .toList();
        return row -> texts.positions()[row] < 0 ? MISSING : distinct.get(texts.positions()[row]);
    }

    private static ParsedCell number(double value) {
        if (Double.isFinite(value)) {
            return ParsedCell.of(Fractions.shortestDecimal(value));
        }
        return Double.isNaN(value)
                ? MISSING
                : ParsedCell.faulty(Double.toString(value), "infinity is not a finite number; correct it");
    }

    private static ParsedCell moment(long ticks, int decimals) {
        if (ticks == Frame.MISSING) {
            return MISSING;
        }
        // Most moments are whole seconds, and decimals are far quicker without places.
        long second = (long) Math.pow(10, decimals);
        BigDecimal seconds =
                ticks % second == 0 ? BigDecimal.valueOf(ticks / second) : BigDecimal.valueOf(ticks, decimals);
        DateText date = DateText.at(seconds);
        return date == null
                ? ParsedCell.faulty(seconds.toPlainString(), "the date lies outside the years 1 to 9999; correct it")
                : ParsedCell.of(date);
    }

    @Override
    public @Nullable Row next() {
        if (next == rows) {
            return null;
        }
        int row = next++;
        return new Row(
                row,
                new Row.TypedCells() {
                    @Override
                    public ParsedCell parsed(int index) {
                        return columns.get(index).apply(row);
                    }

                    @Override
                    public int size() {
                        return columns.size() - 1;
                    }
                },
                null);
    }
}
