package dev.stepnet.io.table;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.table.Predictor.Prediction;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Network;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Writes a network's predictions for a table, one row at a time, so that any length fits in memory. */
public record Predictions(Network network, Source table, Consumer<String> notices) {
    private static final List<String> ADDED = List.of("region", "prediction");

    private interface Format {
        void write(Rows rows, Predictor predictor) throws IOException;
    }

    /** Writes the table's columns, then region and prediction, passing each text through a filter. */
    public void writeCsv(Writer out, UnaryOperator<String> filter) throws IOException {
        write((rows, predictor) -> {
            CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
            Consumer<List<String>> line = cells -> {
                cells.replaceAll(cell -> filter.apply(asText(cell)));
                csv.writeRecord(cells);
            };
            line.accept(header(rows.header().names()));
            for (Row row = rows.next(); row != null; row = rows.next()) {
                Prediction prediction = predictor.predict(row);
                List<String> cells = new ArrayList<>(row.cells().size() + 2);
                cells.addAll(row.cells());
                cells.add(prediction == null ? "" : prediction.region());
                cells.add(prediction == null ? "" : prediction.value());
                line.accept(cells);
            }
            predictor.finish(notices);
            csv.flush();
        });
    }

    /** Writes one object, whose {@code rows} has the line, region and prediction of each row. */
    public void writeJson(Writer out) throws IOException {
        List<String> labels = network.labels();
        List<String> quoted = labels.stream().map(Json::line).toList();
        write((rows, predictor) -> {
            out.write("{\"rows\": [");
            String separator = "\n";
            for (Row row = rows.next(); row != null; row = rows.next()) {
                Prediction prediction = predictor.predict(row);
                String region = "null";
                String value = "null";
                if (prediction != null) {
                    region = prediction.region();
                    value = labels.isEmpty() ? prediction.value() : quoted.get(labels.indexOf(prediction.value()));
                }
                out.write(separator + "  {\"line\": " + row.line() + ", \"region\": " + region + ", \"prediction\": "
                        + value + "}");
                separator = ",\n";
            }
            predictor.finish(notices);
            out.write("\n]}\n");
        });
    }

    /** Carries a failure to write past the reader, which would take it for a failure to read. */
    private void write(Format format) throws IOException {
        try {
            Rows.read(table, rows -> {
                try {
                    format.write(rows, new Predictor(network, rows));
                    return rows;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    private List<String> header(List<String> names) {
        List<String> header = new ArrayList<>(names);
        for (int i = 0; i < header.size(); i++) {
            if (ADDED.contains(names.get(i))) {
                String renamed = "input_" + names.get(i);
                while (header.contains(renamed)) {
                    renamed = "input_" + renamed;
                }
                header.set(i, renamed);
                notices.accept("The table's own column " + Words.quote(names.get(i)) + " is written as "
                        + Words.quote(renamed) + ".");
            }
        }
        header.addAll(ADDED);
        return header;
    }

    /** A leading apostrophe keeps a spreadsheet from running the text as a formula. */
    private static String asText(String cell) {
        String text = Cell.trim(cell);
        boolean formula = text.length() > 1 && "=+-@".indexOf(text.charAt(0)) >= 0 && !Decimals.isNumber(text);
        return formula ? "'" + cell : cell;
    }
}
