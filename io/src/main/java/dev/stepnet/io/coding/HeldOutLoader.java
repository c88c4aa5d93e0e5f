package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.Header;
import dev.stepnet.io.table.LineNumbers;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.SkippedRows;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import dev.stepnet.naming.Labels;
import dev.stepnet.problem.CountRange;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a table for a model that exists already, so that its codings and labels rule. Used once. */
final class HeldOutLoader {
    private final RowReader rows;
    private final Schema schema;
    private final Consumer<String> notices;
    private final @Nullable String target;
    private final @Nullable String weights;
    private final @Nullable String counts;
    private final List<String> labels;
    private final LevelMatcher matcher;
    private final @Nullable ColumnReader labelReader;

    /** The network's inputs, then a numeric target, the weights and the counts. */
    private final List<String> names;

    private final List<Column.Builder> columns;
    private final List<String> rowLabels = new ArrayList<>();
    private final CodedRows coded;
    private final LineNumbers lines = new LineNumbers();

    HeldOutLoader(RowReader rows, Schema schema, boolean needsTarget, Consumer<String> notices) {
        String wanted = schema.target();
        String weighted = schema.weights();
        this.rows = rows;
        this.schema = schema;
        this.notices = notices;
        this.target = wanted != null && (needsTarget || has(wanted)) ? wanted : null;
        this.weights = target != null && weighted != null && has(weighted) ? weighted : null;
        String counted = schema.counts();
        this.counts = target != null && counted != null && has(counted) ? counted : null;
        this.labels = schema.labels();
        rows.expect(target == null ? List.of() : labels);
        this.matcher = new LevelMatcher(labels, rows.format().matchCase());
        this.labelReader = target == null || labels.isEmpty() ? null : new ColumnReader(rows, target);
        this.names = new ArrayList<>(schema.inputs());
        if (target != null && labels.isEmpty()) {
            names.add(target);
        }
        if (weights != null) {
            names.add(weights);
        }
        if (counts != null) {
            names.add(counts);
        }
        this.columns = names.stream().map(name -> Column.builder()).toList();
        this.coded = new CodedRows(rows, names, schema.codings(), notices);
    }

    /** An input's column does not pass for another that differs only in case. */
    private boolean has(String name) {
        Header header = rows.header();
        return header.has(name)
                && (header.spelling(name).equals(name) || !schema.columns().contains(header.spelling(name)));
    }

    HeldOutTable table() {
        for (CodedRows.Coded next = coded.next(); next != null; next = coded.next()) {
            List<BigDecimal> values = next.values();
            if (values != null && occurred(next.row(), values) && addLabel(next.row())) {
                add(next.row(), values);
            }
        }
        reportGaps();
        Map<String, Column> inputs = new LinkedHashMap<>();
        for (int i = 0; i < schema.inputs().size(); i++) {
            inputs.put(names.get(i), columns.get(i).build());
        }
        Dataset data = target == null ? null : withTarget(inputs);
        if (data != null) {
            TotalsRow.note(data.target(), lines::get, notices);
        }
        return new HeldOutTable(inputs, lines.size(), target, weights, counts, data);
    }

    private boolean occurred(Row row, List<BigDecimal> values) {
        if (counts == null) {
            return true;
        }
        BigDecimal count = values.get(names.lastIndexOf(counts));
        if (!CountValues.isCount(count)) {
            throw new ColumnReader(rows, counts).error(row.line(), CountValues.notACount(count.toPlainString()));
        }
        return count.signum() > 0;
    }

    /** False if the row lacks a label that it needs. */
    private boolean addLabel(Row row) {
        if (labelReader == null) {
            return true;
        }
        ParsedCell cell = labelReader.readText(row);
        int label = matcher.indexOf(cell);
        if (label == LevelMatcher.UNKNOWN) {
            boolean againstAll = labels.get(0).equals(Labels.allBut(labels.get(1)));
            boolean numeric = ParsedCell.of(labels.get(1)).kind() == ParsedCell.Kind.NUMBER;
            if (numeric ? cell.isMissingNumber() : cell.kind() == ParsedCell.Kind.MISSING) {
                coded.missing().add(row.line(), Words.quote(labelReader.name()));
                return false;
            }
            if (!againstAll) {
                throw labelReader.error(
                        row.line(),
                        "the model knows the labels " + Words.quoteAll(labels) + ", not " + Words.quote(cell.text())
                                + "; correct the label, or remove the row");
            }
        }
        rowLabels.add(labels.get(Math.max(0, label)));
        return true;
    }

    private void add(Row row, List<BigDecimal> values) {
        if (target != null && labels.isEmpty() && Loss.poisson().equals(schema.loss())) {
            BigDecimal count = values.get(schema.inputs().size());
            Optional<String> need = CountRange.objection(count);
            if (need.isPresent()) {
                throw new ColumnReader(rows, target)
                        .error(row.line(), need.get() + ", not " + Words.quote(count.toString()));
            }
        }
        if (weights != null && values.get(names.lastIndexOf(weights)).signum() < 0) {
            throw new ColumnReader(rows, weights)
                    .negativeWeight(
                            row.line(), values.get(names.lastIndexOf(weights)).toPlainString());
        }
        for (int i = 0; i < values.size(); i++) {
            columns.get(i).add(values.get(i));
        }
        lines.add(row.line());
    }

    private void reportGaps() {
        coded.reportFilledLevels();
        SkippedRows missing = coded.missing();
        SkippedRows unseen = coded.unseen();
        String dropped =
                " of " + Words.count(lines.size() + missing.rows() + unseen.rows(), "row") + " of " + rows.name();
        if (missing.rows() > 0) {
            notices.accept("Dropped " + missing.rows() + dropped + " for missing values in " + missing.causes() + ": "
                    + missing.lines() + ".");
        }
        if (unseen.rows() > 0) {
            notices.accept("Dropped " + unseen.rows() + dropped + " for categories that training did not see ("
                    + unseen.causes() + "): " + unseen.lines() + ".");
        }
        if (lines.size() == 0) {
            throw new BadInputException(rows.name() + " has no row that the model can use; it needs values for "
                    + Words.quoteAll(schema.codings().columns(names)));
        }
    }

    private Dataset withTarget(Map<String, Column> inputs) {
        Dataset.Builder data = Dataset.builder();
        inputs.forEach(data::column);
        if (weights != null) {
            Column values = columns.get(names.lastIndexOf(weights)).build();
            data.weights(new ColumnReader(rows, weights).requireSomeWeight(values));
        }
        if (counts != null) {
            data.counts(CountValues.requireFew(
                    columns.get(names.lastIndexOf(counts)).build(), rows.name(), counts));
        }
        if (labels.isEmpty()) {
            data.target(columns.get(inputs.size()).build());
        } else if (Set.copyOf(rowLabels).size() == 2) {
            data.labels(rowLabels, labels.get(1));
        } else {
            // A data set cannot name a label that no row has.
            data.target(
                    Column.of(Collections.nCopies(lines.size(), BigDecimal.valueOf(labels.indexOf(rowLabels.get(0))))));
        }
        return schema.balanced() && !labels.isEmpty() ? data.build().balanced() : data.build();
    }
}
