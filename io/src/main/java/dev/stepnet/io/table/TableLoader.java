package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.data.Limits;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the columns that have a role, chooses the default inputs, and drops incomplete rows. Used once. */
final class TableLoader {
    private static final int LINES_LISTED = 12;
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?(totals?|sum):?");

    private final Rows rows;
    private final Roles roles;
    private final Consumer<String> notices;
    private final @Nullable TargetValues target;
    private final @Nullable ColumnValues weights;

    /** The columns that must be numbers, by name. */
    private final Map<String, ColumnValues> named = new LinkedHashMap<>();

    /** The columns that become inputs if they turn out to be numbers, by position. */
    private final Map<Integer, ColumnValues> candidates = new LinkedHashMap<>();

    private long[] lines = new long[1024];
    private int size;

    TableLoader(Rows rows, Roles roles, Consumer<String> notices) {
        this.rows = rows;
        this.roles = roles;
        this.notices = notices;
        this.target = roles.target() == null
                ? null
                : new TargetValues(reader(rows, roles.target()), roles.loss(), roles.positive());
        this.weights = roles.weights() == null ? null : new ColumnValues(reader(rows, roles.weights()));
        Stream.concat(Stream.ofNullable(roles.inputs()).flatMap(List::stream), roles.regressors().stream())
                .forEach(name -> named.put(name, new ColumnValues(reader(rows, name))));
        requireFewColumns(named.size());
        if (roles.inputs() == null) {
            List<String> names = rows.header().names();
            for (int i = 0; i < names.size(); i++) {
                if (!names.get(i).equals(roles.target()) && !names.get(i).equals(roles.weights())) {
                    candidates.put(i, new ColumnValues(new ColumnReader(rows, i)));
                }
            }
        }
    }

    private static ColumnReader reader(Rows rows, String name) {
        return new ColumnReader(rows, rows.header().indexOf(name));
    }

    Table table() {
        List<String> inputs = readAll();
        BitSet dropped = incompleteRows();
        Dataset.Builder data = Dataset.builder();
        Objects.requireNonNull(target).addTo(data, dropped, notices);
        Stream.concat(inputs.stream(), roles.regressors().stream())
                .distinct()
                .forEach(name -> data.column(name, column(name, dropped)));
        if (weights != null) {
            data.weights(weights.without(dropped));
        }
        long[] kept = IntStream.range(0, size)
                .filter(row -> !dropped.get(row))
                .mapToLong(row -> lines[row])
                .toArray();
        return new Table(
                data.build(),
                inputs,
                roles.regressors(),
                Codings.NONE,
                target.name(),
                weights == null ? null : weights.name(),
                row -> kept[row]);
    }

    List<Column> inputColumns() {
        List<String> inputs = readAll();
        BitSet dropped = incompleteRows();
        return inputs.stream().map(name -> column(name, dropped)).toList();
    }

    /** Lets go of each column's working copy as the final one is made. */
    private Column column(String name, BitSet dropped) {
        return Objects.requireNonNull(named.remove(name)).without(dropped);
    }

    /** Reads to the end, and returns the names of the inputs. */
    private List<String> readAll() {
        Row last = null;
        for (Row row = rows.next(); row != null; row = rows.next()) {
            add(row);
            last = row.isBlank() ? last : row;
        }
        if (last == null) {
            throw new BadInputException(rows.name() + " is empty below its header; it needs at least one row");
        }
        noteStrayLines(last);
        Stream.concat(named.values().stream(), Stream.ofNullable(weights)).forEach(column -> column.requireNumbers(""));
        return roles.inputs() == null ? defaultInputs() : roles.inputs();
    }

    /** These lines may be what they seem to be, so they get a notice rather than a refusal. */
    private void noteStrayLines(Row last) {
        if (rows.header().names().stream().allMatch(Decimals::isNumber)) {
            notices.accept("Line " + rows.header().line() + " holds only numbers, but is read as the column names.");
        }
        if (last.cells().stream().map(Cell::trim).anyMatch(TOTAL.asMatchPredicate())) {
            notices.accept("Line " + last.line()
                    + " looks like a row of totals, but is read as data; remove it if it is one.");
        }
    }

    private void add(Row row) {
        if (size == Limits.rows()) {
            throw new BadInputException(rows.name() + " has more than the limit of " + Limits.rows() + " rows");
        }
        if (size == lines.length) {
            lines = Arrays.copyOf(lines, 2 * size);
        }
        lines[size++] = row.line();
        for (ColumnValues column : named.values()) {
            column.add(row.line(), column.reader().readNumber(row));
        }
        for (ColumnValues column : candidates.values()) {
            column.add(row.line(), column.reader().read(row));
        }
        if (target != null) {
            target.add(row);
        }
        if (weights != null) {
            Cell weight = weights.reader().readNumber(row);
            if (weight.value().signum() < 0) {
                throw weights.reader().error(row.line(), "the weight " + Words.quote(weight.text()) + " is negative");
            }
            weights.add(row.line(), weight);
        }
    }

    private List<String> defaultInputs() {
        List<String> inputs = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        candidates.forEach((index, column) -> {
            Optional<String> reason = column.whyNotNumeric();
            if (column.name().isEmpty()) {
                // R and pandas write their row numbers under an empty name.
                if (column.hasNumbers() || column.hasText()) {
                    leftOut.add("column " + (index + 1) + " (no name)");
                }
            } else if (reason.isPresent()) {
                leftOut.add(Words.quote(column.name()) + " (" + reason.get() + ")");
            } else {
                rows.header().indexOf(column.name()); // Refuses a name that two columns share.
                column.requireNumbers("; correct it, or leave the column out with --inputs");
                named.put(column.name(), column);
                inputs.add(column.name());
                requireFewColumns(named.size());
            }
        });
        candidates.clear();
        if (!leftOut.isEmpty()) {
            notices.accept("Left out of the inputs: " + Words.list(leftOut) + ".");
        }
        return inputs;
    }

    private void requireFewColumns(int columns) {
        if (columns > Limits.columns()) {
            throw new BadInputException(rows.name() + ": more than the limit of " + Limits.columns()
                    + " columns would be used; choose fewer with --inputs");
        }
    }

    private BitSet incompleteRows() {
        Map<String, BitSet> gaps = new LinkedHashMap<>();
        Stream.concat(named.values().stream(), Stream.ofNullable(weights))
                .forEach(column -> gaps.put(column.name(), column.missing()));
        if (target != null) {
            gaps.putIfAbsent(target.name(), target.missing());
        }
        gaps.values().removeIf(BitSet::isEmpty);
        BitSet dropped = new BitSet();
        gaps.values().forEach(dropped::or);
        int count = dropped.cardinality();
        String columns = Words.list(gaps.entrySet().stream()
                .map(gap -> Words.quote(gap.getKey()) + " (" + gap.getValue().cardinality() + ")")
                .toList());
        if (count == size) {
            throw new BadInputException(rows.name() + " has no complete row; values are missing in " + columns);
        }
        if (count > 0) {
            List<String> first = dropped.stream()
                    .limit(LINES_LISTED)
                    .mapToObj(row -> Long.toString(lines[row]))
                    .toList();
            notices.accept("Dropped " + count + " of " + size + " rows for missing values in " + columns + ": "
                    + (count == 1 ? "line " : "lines ") + Words.list(first, count) + ".");
        }
        return dropped;
    }
}
