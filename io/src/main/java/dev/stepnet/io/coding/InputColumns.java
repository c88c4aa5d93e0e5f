package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Limits;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.Preparation;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** The columns that are or may become inputs and regressors: reads them, chooses among them, and codes them. */
final class InputColumns {
    /** The coded columns by name, inputs before regressors. */
    record Coded(Map<String, Column> columns, List<String> inputs, List<String> regressors, Codings codings) {}

    private final RowReader rows;
    private final Roles roles;
    private final Preparation preparation;
    private final Consumer<String> notices;

    /** By position in the file. Emptied by {@link #choose}. */
    private final Map<Integer, InputColumn> read = new LinkedHashMap<>();

    /** Those of them that are not read at once. */
    private final List<InputColumn> byRow = new ArrayList<>();

    private final Map<String, InputColumn> used = new LinkedHashMap<>();
    private List<String> inputs = List.of();

    InputColumns(RowReader rows, Roles roles, Preparation preparation, Consumer<String> notices) {
        this.preparation = preparation;
        this.rows = rows;
        this.roles = roles;
        this.notices = notices;
        List<String> named = roles.named();
        requireFew(named.size());
        for (String name : roles.categories()) {
            if (name.equals(roles.weights())
                    || name.equals(preparation.counts())
                    || ((roles.inputs() != null || preparation.excluded().contains(name)) && !named.contains(name))) {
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
                open(i, preparation.allColumns() ? InputColumn.Use.ANY_CANDIDATE : InputColumn.Use.CANDIDATE);
            }
        }
    }

    private boolean isFree(String name) {
        return !name.equals(roles.target())
                && !name.equals(roles.weights())
                && !name.equals(preparation.counts())
                && !preparation.excluded().contains(name);
    }

    private void open(int index, InputColumn.Use use) {
        InputColumn column = new InputColumn(
                new ColumnReader(rows, index), use, rows.format().matchCase());
        read.put(index, column);
        double[] whole = use == InputColumn.Use.CATEGORIES ? null : rows.doubles(index);
        if (whole == null) {
            byRow.add(column);
        } else {
            column.addAll(whole);
        }
    }

    void add(Row row) {
        for (InputColumn column : byRow) {
            column.add(row);
        }
    }

    /** After the last row, settles which columns are used. The {@code unusable} rows are dropped in any case. */
    Collection<InputColumn> choose(BitSet unusable) {
        inputs = roles.inputs() == null ? defaultInputs(unusable) : roles.inputs();
        Stream.concat(inputs.stream(), roles.regressors().stream())
                .forEach(name -> used.put(
                        name, Objects.requireNonNull(read.get(rows.header().indexOf(name)))));
        read.clear();
        byRow.clear();
        requireFew(used.size());
        return used.values();
    }

    /** Dates stand in only where there is nothing else, since a date beside measurements is seldom meant as one. */
    private List<String> defaultInputs(BitSet unusable) {
        Map<Integer, InputColumn> free = new LinkedHashMap<>(read);
        free.values().removeIf(column -> !isFree(column.name()));
        Map<String, String> identifiers = preparation.allColumns() ? identifiers(free.values()) : Map.of();
        boolean onlyDates = free.values().stream()
                .noneMatch(column ->
                        !column.name().isEmpty() && column.isDefaultInput() && !identifiers.containsKey(column.name()));
        List<String> chosen = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        boolean usable = false;
        for (Map.Entry<Integer, InputColumn> entry : free.entrySet()) {
            InputColumn column = entry.getValue();
            if (column.name().isEmpty()) {
                // R and pandas write their row numbers under an empty name.
                if (column.meant() != ParsedCell.Kind.MISSING) {
                    leftOut.add("column " + (entry.getKey() + 1) + " (no name)");
                }
            } else if (identifiers.containsKey(column.name())) {
                leftOut.add(Words.quote(column.name()) + " (" + identifiers.get(column.name()) + ")");
            } else if (preparation.allColumns() && !column.isDefaultInput() && column.meant() == ParsedCell.Kind.TEXT) {
                column.unfitAsCategories(unusable, preparation.keepsMissing())
                        .ifPresentOrElse(
                                reason -> leftOut.add(Words.quote(column.name()) + " (" + reason + ")"),
                                () -> chosen.add(column.name()));
            } else if (column.isDefaultInput() || (onlyDates && column.meant() == ParsedCell.Kind.DATE)) {
                chosen.add(column.name());
            } else {
                leftOut.add(Words.quote(column.name()) + " (" + column.description() + ")");
                usable |= column.meant() != ParsedCell.Kind.MISSING;
            }
        }
        if (!leftOut.isEmpty()) {
            notices.accept("Left out of the inputs: " + Words.list(leftOut) + "."
                    + (!usable
                            ? ""
                            : preparation.allColumns()
                                    ? " Dates are used when named in " + OptionName.INPUTS + "."
                                    : " Text and dates are used when named in " + OptionName.INPUTS
                                            + ", and text also with " + OptionName.ALL_COLUMNS + "."));
        }
        return chosen;
    }

    /** What each column is that only names the rows. A lone column that counts them is the time of a series. */
    private static Map<String, String> identifiers(Collection<InputColumn> columns) {
        Map<String, String> found = new HashMap<>();
        if (columns.size() > 1) {
            columns.stream()
                    .filter(InputColumn::isDefaultInput)
                    .forEach(column -> column.asIdentifiers().ifPresent(kind -> found.put(column.name(), kind)));
        }
        return found;
    }

    private void requireFew(int columns) {
        if (columns > Limits.columns()) {
            throw new BadInputException(rows.name() + ": more than the limit of " + Limits.columns()
                    + " columns would be used, counting indicators; choose fewer with " + OptionName.INPUTS);
        }
    }

    /**
     * Lets go of each column's working copy as the final one is made.
     *
     * @param counts how often each row that is not dropped occurred
     */
    Coded code(BitSet dropped, IntUnaryOperator counts) {
        Map<String, Column> columns = new LinkedHashMap<>();
        List<Coding> found = new ArrayList<>();
        Map<String, Coding.Fill> fills = new HashMap<>();
        List<String> filled = new ArrayList<>();
        Set<String> taken = new HashSet<>(rows.header().names());
        for (Iterator<InputColumn> rest = used.values().iterator(); rest.hasNext(); rest.remove()) {
            InputColumn column = rest.next();
            CodedColumn coded = column.code(dropped, counts, preparation.keepsMissing(), notices);
            Coding.Fill fill = coded.fill();
            if (fill != null) {
                fills.put(column.name(), fill);
                if (fill.indicated()) {
                    claim("the gaps of " + Words.quote(column.name()), Coding.Fill.indicator(column.name()), taken);
                    filled.add(column.name());
                }
            }
            found.add(coded.coding());
            if (coded.coding() instanceof Coding.Category category) {
                category.levels()
                        .forEach(level -> claim(
                                "the category " + Words.quote(level) + " of " + Words.quote(column.name()),
                                category.input(level),
                                taken));
            }
            columns.putAll(coded.inputs());
            requireFew(columns.size());
        }
        Codings codings = new Codings(found, fills, false);
        if (!filled.isEmpty()) {
            notices.accept("Filled missing values with the median in " + Words.quoteAll(filled) + ".");
        }
        noteIdentifiers(columns, codings, dropped);
        return new Coded(columns, codings.inputs(inputs), codings.inputs(roles.regressors()), codings);
    }

    /** A lone input that counts the rows is the time of a series. */
    private void noteIdentifiers(Map<String, Column> columns, Codings codings, BitSet dropped) {
        if (roles.inputs() != null || preparation.allColumns() || inputs.size() < 2) {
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
                    + " only to name the rows. Unless that is meant, use " + OptionName.EXCLUDE + " or "
                    + OptionName.INPUTS + ".");
        }
    }

    private void claim(String what, String input, Set<String> taken) {
        if (!taken.add(input)) {
            throw new BadInputException(rows.name() + ": " + what + " would be named " + Words.quote(input)
                    + ", which is taken; rename a column");
        }
    }
}
