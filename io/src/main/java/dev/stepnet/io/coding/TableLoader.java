package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.ColumnValues;
import dev.stepnet.io.table.ImplicitInputs;
import dev.stepnet.io.table.LineNumbers;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.SkippedRows;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns that have a role, and drops or fills incomplete rows. Used once. */
final class TableLoader {
    private final RowReader rows;
    private final Consumer<String> notices;
    private final @Nullable TargetValues target;
    private final @Nullable ColumnValues weights;
    private final @Nullable ColumnValues counts;
    private final boolean hasWholeTarget;
    private final boolean defaultInputs;
    private final Preparation preparation;
    private final InputColumns inputs;
    private final LineNumbers lines = new LineNumbers();

    /** The rows whose count is 0. */
    private final BitSet absent = new BitSet();

    private boolean decimalComma;

    TableLoader(RowReader rows, Roles typed, Preparation asked, Consumer<String> notices) {
        rows.takeNamesLiterally();
        this.defaultInputs = typed.inputs() == null;
        if (defaultInputs) {
            rows.nameDateIndex();
        }
        Roles roles = typed.respelled(rows.header()::spelling);
        this.preparation = asked.respelled(rows.header()::spelling);
        this.rows = rows;
        this.notices = notices;
        this.target = roles.target() == null
                ? null
                : new TargetValues(
                        new ColumnReader(rows, roles.target()),
                        roles,
                        rows.format().matchCase());
        this.hasWholeTarget = target != null
                && target.takesAll(rows.doubles(rows.header().names().indexOf(target.name())));
        this.weights = roles.weights() == null ? null : new ColumnValues(new ColumnReader(rows, roles.weights()));
        String counted = preparation.counts();
        if (counted != null && (counted.equals(roles.target()) || counted.equals(roles.weights()))) {
            throw new BadInputException(OptionName.COUNTS + " names " + Words.quote(counted) + ", which is already the "
                    + (counted.equals(roles.target()) ? "target" : "weights") + "; give each a column of its own");
        }
        this.counts = counted == null ? null : new ColumnValues(new ColumnReader(rows, counted));
        this.inputs = new InputColumns(rows, roles, preparation, notices);
    }

    LoadedTable table() {
        BitSet dropped = readAll();
        Dataset.Builder data = Dataset.builder();
        Objects.requireNonNull(target).addTo(data, dropped, notices);
        Column kept =
                counts == null ? null : CountValues.requireFew(counts.without(dropped), rows.name(), counts.name());
        IntUnaryOperator count = row -> kept == null ? 1 : kept.get(row).intValue();
        if (kept != null) {
            data.counts(kept);
        }
        InputColumns.Coded coded = inputs.code(dropped, count);
        boolean series =
                defaultInputs && coded.inputs().isEmpty() && !rows.header().has(ImplicitInputs.ROW_NUMBER);
        Codings codings = coded.codings();
        if (series) {
            Column numbers = rowNumbers(dropped);
            data.column(ImplicitInputs.ROW_NUMBER, numbers);
            if (preparation.keepsMissing()) {
                codings = codings.withFills(
                        Map.of(ImplicitInputs.ROW_NUMBER, new Coding.Fill(numbers.median(count), false)));
            }
            notices.accept("No column is an input, so the table is read as a series over "
                    + Words.quote(ImplicitInputs.ROW_NUMBER) + ", which counts from 1.");
        }
        coded.columns().forEach(data::column);
        if (weights != null) {
            data.weights(weights.reader().requireSomeWeight(weights.without(dropped)));
        }
        return new LoadedTable(
                preparation.balances() ? balanced(data.build()) : data.build(),
                series ? List.of(ImplicitInputs.ROW_NUMBER) : coded.inputs(),
                coded.regressors(),
                codings.withDecimalComma(decimalComma),
                target.name(),
                weights == null ? null : weights.name(),
                preparation,
                target.loss(),
                (dropped.isEmpty() ? lines : lines.without(dropped))::get);
    }

    private Dataset balanced(Dataset data) {
        if (data.labels().isEmpty()) {
            throw new BadInputException(OptionName.BALANCE + " weights two labels equally, but "
                    + Words.quote(Objects.requireNonNull(target).name())
                    + " is read as numbers; leave it out, or name a label with " + OptionName.POSITIVE);
        }
        return data.balanced();
    }

    private Column rowNumbers(BitSet dropped) {
        Column.Builder numbers = Column.builder();
        for (int row = dropped.nextClearBit(0); row < lines.size(); row = dropped.nextClearBit(row + 1)) {
            numbers.add(BigDecimal.valueOf(row + 1L));
        }
        return numbers.build();
    }

    List<Column> inputColumns() {
        return List.copyOf(inputs.code(readAll(), row -> 1).columns().values());
    }

    /** Reads to the end, checks the columns that are used, and returns the rows to drop. */
    private BitSet readAll() {
        readRows();
        List<ColumnReader> numeric = new ArrayList<>();
        Map<String, BitSet> gaps = new LinkedHashMap<>();
        for (InputColumn column : inputs.choose(lackingTargetOrWeight())) {
            numeric.addAll(column.check(notices));
            if (!preparation.keepsMissing()) {
                gaps.put(column.name(), column.missing());
            }
        }
        for (ColumnValues sizes : weightsAndCounts()) {
            numeric.add(sizes.reader());
            gaps.put(sizes.name(), sizes.missing());
        }
        if (target != null) {
            numeric.addAll(target.numeric(notices));
            gaps.putIfAbsent(target.name(), target.missing());
        }
        ColumnReader.settle(numeric, notices);
        decimalComma = numeric.stream().anyMatch(reader -> reader.numbers().hasDecimalComma());
        return withAbsent(incompleteRows(gaps));
    }

    private List<ColumnValues> weightsAndCounts() {
        return Stream.concat(Stream.ofNullable(weights), Stream.ofNullable(counts))
                .toList();
    }

    /** The table with its rows repeated would not have these, so they go without a notice. */
    private BitSet withAbsent(BitSet dropped) {
        dropped.or(absent);
        if (dropped.cardinality() == lines.size()) {
            throw new BadInputException(rows.name() + ", column "
                    + Words.quote(Objects.requireNonNull(counts).name()) + ": the count is 0 in every usable row");
        }
        return dropped;
    }

    private BitSet lackingTargetOrWeight() {
        BitSet lacking = (BitSet) absent.clone();
        weightsAndCounts().forEach(sizes -> lacking.or(sizes.missing()));
        if (target != null) {
            lacking.or(target.missing());
        }
        return lacking;
    }

    private void readRows() {
        for (Row row = rows.next(); row != null; row = rows.next()) {
            add(row);
        }
        if (lines.size() == 0) {
            throw new BadInputException(rows.name() + " is empty below its header; it needs at least one row");
        }
        // The line may be what it seems to be, so it gets a notice rather than a refusal.
        if (rows.header().names().stream().allMatch(Decimals::isNumber)) {
            notices.accept("Line " + rows.header().line() + " holds only numbers, but is read as the column names.");
        }
    }

    private void add(Row row) {
        if (lines.size() == Limits.rows()) {
            throw new BadInputException(rows.name() + " has more than the limit of " + Limits.rows() + " rows");
        }
        lines.add(row.line());
        inputs.add(row);
        if (target != null && !hasWholeTarget) {
            target.add(row);
        }
        if (weights != null) {
            ParsedCell weight = weights.reader().read(row, ParsedCell.Kind.NUMBER);
            if (weight.value().signum() < 0) {
                throw weights.reader().negativeWeight(row.line(), weight.text());
            }
            weights.add(row.line(), weight);
        }
        if (counts != null) {
            ParsedCell count = counts.reader().read(row, ParsedCell.Kind.NUMBER);
            if (!CountValues.isCount(count.value())) {
                throw counts.reader().error(row.line(), CountValues.notACount(count.text()));
            }
            absent.set(
                    lines.size() - 1,
                    count.kind() == ParsedCell.Kind.NUMBER && count.value().signum() == 0);
            counts.add(row.line(), count);
        }
    }

    private BitSet incompleteRows(Map<String, BitSet> gaps) {
        gaps.values().removeIf(BitSet::isEmpty);
        BitSet dropped = new BitSet();
        gaps.values().forEach(dropped::or);
        String columns = Words.list(gaps.entrySet().stream()
                .map(gap -> Words.quote(gap.getKey()) + " (" + gap.getValue().cardinality() + ")")
                .toList());
        SkippedRows incomplete = new SkippedRows();
        dropped.stream().forEach(row -> incomplete.add(lines.get(row), columns));
        if (incomplete.rows() == lines.size()) {
            throw new BadInputException(rows.name() + " has no complete row; values are missing in " + columns);
        }
        if (incomplete.rows() > 0) {
            notices.accept("Dropped " + incomplete.rows() + " of " + lines.size() + " rows for missing values in "
                    + columns + ": " + incomplete.lines() + ".");
        }
        return dropped;
    }
}
