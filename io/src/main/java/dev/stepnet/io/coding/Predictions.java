package dev.stepnet.io.coding;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.LogMean;
import dev.stepnet.io.model.LogOdds;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.table.Header;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.TableFormat;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.JsonWriter;
import dev.stepnet.io.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A model's predictions for a table, written one row at a time, so that any length fits in memory.
 *
 * @param progress is told now and then how many rows are done
 */
public record Predictions(
        SavedModel model, Source table, TableFormat format, Consumer<String> notices, LongConsumer progress) {
    public Predictions(SavedModel model, Source table, TableFormat format, Consumer<String> notices) {
        this(model, table, format, notices, rows -> {});
    }

    public Predictions withProgress(LongConsumer listener) {
        return new Predictions(model, table, format, notices, listener);
    }

    /** A column that a prediction adds, and its text for a row in a region. */
    private record Added(String name, boolean isNumber, BiFunction<LawCache.Law, List<BigDecimal>, String> value) {}

    /** The mean of each row, or no text where it is too large. Rows with a constant law share theirs. */
    private final class Means implements BiFunction<LawCache.Law, List<BigDecimal>, String> {
        private static final int MOST_KEPT = 10_000;

        private final Map<BigDecimal, String> known = new HashMap<>();
        private boolean overflowed;

        @Override
        public String apply(LawCache.Law law, List<BigDecimal> row) {
            BigDecimal output = law.output(row);
            return known.size() < MOST_KEPT
                    ? known.computeIfAbsent(output, this::text)
                    : Objects.requireNonNullElseGet(known.get(output), () -> text(output));
        }

        private String text(BigDecimal output) {
            double mean = LogMean.mean(output);
            if (Double.isFinite(mean)) {
                return Decimals.plain(Fractions.shortestDecimal(mean));
            }
            if (!overflowed) {
                notices.accept("Rows whose log-mean is above " + LogMean.LARGEST_OUTPUT
                        + " get no prediction, since their mean is too large to write.");
            }
            overflowed = true;
            return "";
        }
    }

    /** Makes a caller's own form of one prediction. */
    public interface Maker<T> {
        T make(long region, BigDecimal output, SavedModel model);
    }

    private interface Use {
        void accept(Header header, CodedRows rows) throws IOException;
    }

    /** Writes the table's columns, then those of the prediction, passing each text through a filter. */
    public void writeCsv(Writer out, boolean scores, UnaryOperator<String> filter) throws IOException {
        LawCache laws = new LawCache(model);
        List<Added> added = added(scores);
        read((header, rows) -> {
            CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
            Consumer<List<String>> line = cells -> {
                cells.replaceAll(cell -> filter.apply(asText(cell)));
                csv.writeRecord(cells);
            };
            line.accept(header(header.names(), added.stream().map(Added::name).toList()));
            for (CodedRows.Coded row = rows.next(); row != null; row = rows.next()) {
                List<BigDecimal> values = row.values();
                List<String> cells = new ArrayList<>(header.size() + added.size());
                cells.addAll(row.row().cells());
                if (values == null) {
                    cells.addAll(Collections.nCopies(added.size(), ""));
                } else {
                    LawCache.Law law = laws.at(values);
                    added.forEach(column -> cells.add(column.value().apply(law, values)));
                }
                line.accept(cells);
            }
            csv.flush();
        });
    }

    /** Writes one object, whose {@code predictions} has the line of each row and the columns of its prediction. */
    public void writeJson(Writer out, boolean scores) throws IOException {
        LawCache laws = new LawCache(model);
        List<Added> added = added(scores);
        read((header, rows) -> JsonWriter.write(out, json -> {
            json.startObject(false).name("predictions").startArray(true);
            for (CodedRows.Coded row = rows.next(); row != null; row = rows.next()) {
                json.startObject(false).name("line").value(row.row().line());
                writePrediction(json, laws, added, row.values());
                json.end();
            }
            json.end().end();
        }));
        out.write('\n');
    }

    private static void writePrediction(
            JsonWriter json, LawCache laws, List<Added> added, @Nullable List<BigDecimal> values) {
        if (values == null) {
            added.forEach(column -> json.name(column.name()).value(Json.NULL));
            return;
        }
        LawCache.Law law = laws.at(values);
        for (Added column : added) {
            String value = column.value().apply(law, values);
            if (column.isNumber() && value.isEmpty()) {
                json.name(column.name()).value(Json.NULL);
            } else if (column.isNumber()) {
                json.name(column.name()).number(value);
            } else {
                json.name(column.name()).value(value);
            }
        }
    }

    private List<Added> added(boolean scores) {
        List<Added> added = new ArrayList<>();
        added.add(new Added("region", true, (law, row) -> law.regionText()));
        added.add(new Added(
                "prediction",
                model.network().labels().isEmpty(),
                model.givesLogMeans() ? new Means() : LawCache.Law::prediction));
        if (scores) {
            added.add(new Added("score", true, LawCache.Law::score));
        }
        if (scores && model.givesProbabilities()) {
            added.add(new Added(
                    "probability",
                    true,
                    (law, row) -> Decimals.plain(Fractions.shortestDecimal(LogOdds.probability(law.output(row))))));
        }
        return added;
    }

    /** What the network reads in each row, or nothing where there can be no prediction. */
    public List<Optional<List<BigDecimal>>> inputs() {
        return each(List::copyOf);
    }

    /** The prediction for each row, or nothing where there can be none. */
    public <T> List<Optional<T>> all(Maker<T> maker) {
        LawCache laws = new LawCache(model);
        return each(values -> {
            LawCache.Law law = laws.at(values);
            return maker.make(law.region(), law.output(values), model);
        });
    }

    private <T> List<Optional<T>> each(Function<List<BigDecimal>, T> answer) {
        List<Optional<T>> answers = new ArrayList<>();
        readUnchecked((header, rows) -> {
            for (CodedRows.Coded row = rows.next(); row != null; row = rows.next()) {
                answers.add(Optional.ofNullable(row.values()).map(answer));
            }
        });
        return answers;
    }

    /** The rows that have a prediction, with the model's target if the table has it. */
    public HeldOutTable usableRows() {
        return HeldOutTable.read(table, format, Schema.of(model), false, notices);
    }

    private void read(Use use) throws IOException {
        try {
            readUnchecked(use);
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Carries a failure to write past the reader, which would take it for a failure to read. */
    private void readUnchecked(Use use) {
        RowReader.read(table, format, model.columns(), notices, rows -> {
            rows.keepEmptyRows();
            CodedRows coded = new CodedRows(rows, model.network().inputs(), model.codings(), notices);
            coded.onProgress(progress);
            try {
                use.accept(rows.header(), coded);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            coded.reportUnanswered();
            return rows;
        });
    }

    private List<String> header(List<String> names, List<String> added) {
        List<String> header = new ArrayList<>(names);
        for (int i = 0; i < header.size(); i++) {
            if (added.contains(names.get(i))) {
                String renamed = "input_" + names.get(i);
                while (header.contains(renamed)) {
                    renamed = "input_" + renamed;
                }
                header.set(i, renamed);
                notices.accept("The table's own column " + Words.quote(names.get(i)) + " is written as "
                        + Words.quote(renamed) + ".");
            }
        }
        header.addAll(added);
        return header;
    }

    /** A leading apostrophe keeps a spreadsheet from running the text as a formula. */
    private static String asText(String cell) {
        String text = ParsedCell.trim(cell);
        boolean formula = text.length() > 1
                && ParsedCell.FORMULA_SIGNS.indexOf(text.charAt(0)) >= 0
                && !Decimals.isNumber(text)
                && ParsedCell.of(text).kind() != ParsedCell.Kind.NUMBER;
        return formula ? "'" + cell : cell;
    }
}
