package dev.stepnet.io.table;

import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table's rows as values of a model's inputs, coded as in training. */
final class CodedRows {
    /** A row, with no values if one is missing or is a category that training did not see. */
    record Coded(Row row, BigDecimal @Nullable [] values) {}

    private final Rows rows;
    private final List<String> inputs;
    private final Codings codings;
    private final List<String> columns;
    private final List<ColumnReader> readers;
    private final List<LevelMatcher> levels;
    private final Gaps missing = new Gaps();
    private final Gaps unseen = new Gaps();

    CodedRows(Rows rows, List<String> inputs, Codings codings) {
        this.rows = rows;
        this.inputs = inputs;
        this.codings = codings;
        this.columns = codings.columns(inputs);
        this.readers = columns.stream()
                .map(name -> new ColumnReader(rows, rows.header().indexOf(name)))
                .toList();
        this.levels =
                columns.stream().map(codings::levels).map(LevelMatcher::new).toList();
    }

    /** Null at the end. */
    @Nullable
    Coded next() {
        Row row = rows.next();
        if (row == null) {
            readers.forEach(ColumnReader::requireUnambiguous);
            return null;
        }
        BigDecimal[] values = new BigDecimal[inputs.size()];
        for (int i = 0; i < values.length; i++) {
            BigDecimal value = value(row, inputs.get(i));
            if (value == null) {
                return new Coded(row, null);
            }
            values[i] = value;
        }
        return new Coded(row, values);
    }

    private @Nullable BigDecimal value(Row row, String input) {
        Optional<Codings.Indicator> indicator = codings.indicator(input);
        Optional<TimeScale> scale = codings.time(input);
        String column = indicator.map(Codings.Indicator::column).orElse(input);
        ColumnReader reader = readers.get(columns.indexOf(column));
        Cell cell = indicator.isEmpty() && scale.isEmpty() ? reader.readNumber(row) : reader.read(row);
        if (indicator.isPresent() ? cell.kind() == Cell.Kind.MISSING : cell.isMissingNumber()) {
            missing.add(row.line(), Words.quote(column));
            return null;
        }
        if (indicator.isPresent()) {
            int level = levels.get(columns.indexOf(column)).indexOf(cell);
            if (level == LevelMatcher.UNKNOWN) {
                unseen.add(row.line(), Words.quote(cell.text()) + " in " + Words.quote(column));
                return null;
            }
            return codings.levels(column).get(level).equals(indicator.get().level()) ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return scale.isEmpty()
                ? cell.value()
                : scale.get()
                        .parse(cell.text())
                        .orElseThrow(() -> reader.error(row.line(), Words.quote(cell.text()) + " is not a date"));
    }

    Gaps missing() {
        return missing;
    }

    Gaps unseen() {
        return unseen;
    }
}
