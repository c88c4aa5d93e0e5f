package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.model.Model;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.Header;
import dev.stepnet.io.table.LineNumbers;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.SkippedRows;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a table for a model that exists already, so that its codings and labels rule. Used once. */
final class HeldOutLoader {
    private final RowReader rows;
    private final Model model;
    private final Consumer<String> notices;
    private final @Nullable String target;
    private final @Nullable String weights;
    private final List<String> labels;
    private final LevelMatcher matcher;
    private final @Nullable ColumnReader labelReader;

    /** The network's inputs, then a numeric target and the weights. */
    private final List<String> names;

    private final List<Column.Builder> columns;
    private final List<String> rowLabels = new ArrayList<>();
    private final CodedRows coded;
    private final LineNumbers lines = new LineNumbers();

    HeldOutLoader(RowReader rows, Model model, LoadedTable.Target wanted, Consumer<String> notices) {
        TrainingRecord training = model.training();
        String weighted = training == null ? null : training.options().weights();
        this.rows = rows;
        this.model = model;
        this.notices = notices;
        this.target = wanted.column() != null && (wanted.required() || has(wanted.column())) ? wanted.column() : null;
        this.weights = target != null && weighted != null && has(weighted) ? weighted : null;
        this.labels = model.network().labels();
        rows.expect(target == null ? List.of() : labels);
        this.matcher = new LevelMatcher(labels, rows.format().matchCase());
        this.labelReader = target == null || labels.isEmpty() ? null : new ColumnReader(rows, target);
        this.names = new ArrayList<>(model.network().inputs());
        if (target != null && labels.isEmpty()) {
            names.add(target);
        }
        if (weights != null) {
            names.add(weights);
        }
        this.columns = names.stream().map(name -> Column.builder()).toList();
        this.coded = new CodedRows(rows, names, model.codings(), notices);
    }

    /** An input's column does not pass for another that differs only in case. */
    private boolean has(String name) {
        Header header = rows.header();
        return header.has(name)
                && (header.spelling(name).equals(name) || !model.columns().contains(header.spelling(name)));
    }

    LoadedTable table() {
        for (CodedRows.Coded next = coded.next(); next != null; next = coded.next()) {
            BigDecimal[] values = next.values();
            if (values != null && addLabel(next.row())) {
                add(next.row(), values);
            }
        }
        reportGaps();
        TrainingRecord training = model.training();
        return new LoadedTable(
                data(),
                training == null ? model.network().inputs() : training.options().inputs(),
                training == null ? List.of() : training.options().regressors(),
                model.codings(),
                target,
                weights,
                lines::get);
    }

    /** False if the row lacks a label that it needs. */
    private boolean addLabel(Row row) {
        if (labelReader == null) {
            return true;
        }
        ParsedCell cell = labelReader.readText(row);
        int label = matcher.indexOf(cell);
        if (label == LevelMatcher.UNKNOWN) {
            boolean againstAll = labels.get(0).equals("not " + labels.get(1));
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

    private void add(Row row, BigDecimal[] values) {
        if (weights != null && values[values.length - 1].signum() < 0) {
            throw new ColumnReader(rows, weights).negativeWeight(row.line(), values[values.length - 1].toPlainString());
        }
        for (int i = 0; i < values.length; i++) {
            columns.get(i).add(values[i]);
        }
        lines.add(row.line());
    }

    private void reportGaps() {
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
                    + Words.quoteAll(model.codings().columns(names)));
        }
    }

    private Dataset data() {
        Dataset.Builder data = Dataset.builder();
        int inputs = model.network().inputs().size();
        for (int i = 0; i < inputs; i++) {
            data.column(names.get(i), columns.get(i).build());
        }
        if (weights != null) {
            Column values = columns.get(columns.size() - 1).build();
            data.weights(new ColumnReader(rows, weights).requireSomeWeight(values));
        }
        if (target == null) {
            data.target(Column.of(Collections.nCopies(lines.size(), BigDecimal.ZERO)));
        } else if (labels.isEmpty()) {
            data.target(columns.get(inputs).build());
        } else if (Set.copyOf(rowLabels).size() == 2) {
            data.labels(rowLabels, labels.get(1));
        } else {
            // A data set cannot name a label that no row has.
            data.target(
                    Column.of(Collections.nCopies(lines.size(), BigDecimal.valueOf(labels.indexOf(rowLabels.get(0))))));
        }
        return data.build();
    }
}
