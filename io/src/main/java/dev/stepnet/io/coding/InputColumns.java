package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Limits;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The columns that are or may become inputs and regressors: reads them, chooses among them, and codes them. */
final class InputColumns {
    /** The coded columns by name, inputs before regressors. */
    record Coded(Map<String, Column> columns, List<String> inputs, List<String> regressors, Codings codings) {}

    private final RowReader rows;
    private final Roles roles;
    private final Consumer<String> notices;

    /** By position in the file. Emptied by {@link #choose}. */
    private final Map<Integer, InputColumn> read = new LinkedHashMap<>();

    private final Map<String, InputColumn> used = new LinkedHashMap<>();
    private List<String> inputs = List.of();

    InputColumns(RowReader rows, Roles roles, Consumer<String> notices) {
        this.rows = rows;
        this.roles = roles;
        this.notices = notices;
        List<String> named = roles.named();
        requireFew(named.size());
        for (String name : roles.categories()) {
            if (name.equals(roles.weights()) || (roles.inputs() != null && !named.contains(name))) {
                throw new BadInputException(
                        OptionName.CATEGORIES + " names " + Words.quote(name) + ", which is no input; add it to "
                                + OptionName.INPUTS + " or " + OptionName.REGRESSORS + ", or leave it out");
            }
        }
        List<String> names = rows.header().names();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (roles.categories().contains(name)) {
                open(i, InputColumn.Use.CATEGORIES);
            } else if (named.contains(name)) {
                open(i, InputColumn.Use.NAMED);
            } else if (roles.inputs() == null && isFree(name)) {
                open(i, InputColumn.Use.CANDIDATE);
            }
        }
    }

    private boolean isFree(String name) {
        return !name.equals(roles.target()) && !name.equals(roles.weights());
    }

    private void open(int index, InputColumn.Use use) {
        read.put(
                index,
                new InputColumn(
                        new ColumnReader(rows, index), use, rows.format().matchCase()));
    }

    void add(Row row) {
        for (InputColumn column : read.values()) {
            column.add(row);
        }
    }

    /** After the last row, settles which columns are used. */
    Collection<InputColumn> choose() {
        inputs = roles.inputs() == null ? defaultInputs() : roles.inputs();
        Stream.concat(inputs.stream(), roles.regressors().stream())
                .forEach(name -> used.put(
                        name, Objects.requireNonNull(read.get(rows.header().indexOf(name)))));
        read.clear();
        requireFew(used.size());
        return used.values();
    }

    /** Dates stand in only where there is nothing else, since a date beside measurements is seldom meant as one. */
    private List<String> defaultInputs() {
        read.values().removeIf(column -> !isFree(column.name()));
        boolean onlyDates =
                read.values().stream().noneMatch(column -> !column.name().isEmpty() && column.isDefaultInput());
        List<String> chosen = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        boolean usable = false;
        for (Map.Entry<Integer, InputColumn> entry : read.entrySet()) {
            InputColumn column = entry.getValue();
            if (column.name().isEmpty()) {
                // R and pandas write their row numbers under an empty name.
                if (column.meant() != ParsedCell.Kind.MISSING) {
                    leftOut.add("column " + (entry.getKey() + 1) + " (no name)");
                }
            } else if (column.isDefaultInput() || (onlyDates && column.meant() == ParsedCell.Kind.DATE)) {
                chosen.add(column.name());
            } else {
                leftOut.add(Words.quote(column.name()) + " (" + column.description() + ")");
                usable |= column.meant() != ParsedCell.Kind.MISSING;
            }
        }
        if (!leftOut.isEmpty()) {
            notices.accept("Left out of the inputs: " + Words.list(leftOut) + "."
                    + (usable ? " Text and dates are used when named in " + OptionName.INPUTS + "." : ""));
        }
        return chosen;
    }

    private void requireFew(int columns) {
        if (columns > Limits.columns()) {
            throw new BadInputException(rows.name() + ": more than the limit of " + Limits.columns()
                    + " columns would be used, counting indicators; choose fewer with " + OptionName.INPUTS);
        }
    }

    /** Lets go of each column's working copy as the final one is made. */
    Coded code(BitSet dropped) {
        Map<String, Column> columns = new LinkedHashMap<>();
        List<Coding> found = new ArrayList<>();
        Set<String> taken = new HashSet<>(rows.header().names());
        for (Iterator<InputColumn> rest = used.values().iterator(); rest.hasNext(); rest.remove()) {
            InputColumn column = rest.next();
            InputColumn.Coded coded = column.code(dropped, notices);
            found.add(coded.coding());
            if (coded.coding() instanceof Coding.Category category) {
                category.levels().forEach(level -> claim(category, level, taken));
            }
            columns.putAll(coded.inputs());
            requireFew(columns.size());
        }
        Codings codings = new Codings(found, false);
        noteIdentifiers(columns, codings, dropped);
        return new Coded(columns, codings.inputs(inputs), codings.inputs(roles.regressors()), codings);
    }

    /** A lone input that counts the rows is the time of a series. */
    private void noteIdentifiers(Map<String, Column> columns, Codings codings, BitSet dropped) {
        if (roles.inputs() != null || inputs.size() < 2) {
            return;
        }
        List<String> found = inputs.stream()
                .filter(name -> codings.ofColumn(name) instanceof Coding.Numeric)
                .flatMap(
                        name -> Identifiers.ofNumbers(name, Objects.requireNonNull(columns.get(name)), dropped).stream()
                                .map(kind -> Words.quote(name) + " (" + kind.words() + ")"))
                .toList();
        if (!found.isEmpty()) {
            notices.accept("Among the inputs, " + Words.list(found) + (found.size() == 1 ? " seems" : " seem")
                    + " only to name the rows. Unless that is meant, list the others with " + OptionName.INPUTS + ".");
        }
    }

    private void claim(Coding.Category category, String level, Set<String> taken) {
        if (!taken.add(category.input(level))) {
            throw new BadInputException(rows.name() + ": the category " + Words.quote(level) + " of "
                    + Words.quote(category.column()) + " would be named " + Words.quote(category.input(level))
                    + ", which is taken; rename a column");
        }
    }
}
