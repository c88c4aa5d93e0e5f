package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.ColumnValues;
import dev.stepnet.io.table.Units;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column that may become inputs: as numbers, as dates, or as an indicator for each of its levels but the first. */
final class InputColumn {
    private static final int MAX_LEVELS = 100;

    private static final Pattern DATE_NAME = Pattern.compile("(?i)date|datum|fecha|day|month|time");

    /** How a column came to be read. */
    enum Use {
        /** It may become a default input, which a text column never does. */
        CANDIDATE,
        NAMED,
        CATEGORIES
    }

    /** A column's coding, and the inputs that it made, by name. */
    record Coded(Coding coding, Map<String, Column> inputs) {
        /** {@code cells} are as {@link Coding} takes them. */
        static Coded of(Coding coding, int rows, IntFunction<BigDecimal> cells) {
            Map<String, Column> inputs = new LinkedHashMap<>();
            for (String input : coding.inputs()) {
                UnaryOperator<BigDecimal> encoder = coding.encoder(input);
                Column.Builder values = Column.builder();
                IntStream.range(0, rows).forEach(row -> values.add(encoder.apply(cells.apply(row))));
                inputs.put(input, values.build());
            }
            return new Coded(coding, inputs);
        }
    }

    private final ColumnValues values;
    private final Use use;

    /** Null once the column cannot be categories. */
    private @Nullable Spellings levels;

    InputColumn(ColumnReader reader, Use use, boolean matchCase) {
        this.values = new ColumnValues(reader);
        this.use = use;
        this.levels = use == Use.CANDIDATE ? null : new Spellings(reader.name(), matchCase);
    }

    String name() {
        return values.name();
    }

    void add(Row row) {
        ParsedCell cell = use == Use.CANDIDATE
                ? values.reader().read(row)
                : values.reader().readText(row);
        if (use != Use.CATEGORIES) {
            values.add(row.line(), cell);
            if (cell.kind() == ParsedCell.Kind.NUMBER || cell.kind() == ParsedCell.Kind.DATE) {
                levels = null;
            }
        }
        if (levels == null) {
            return;
        }
        if (cell.kind() == ParsedCell.Kind.MISSING) {
            levels.addMissing();
        } else if (levels.isFull()) {
            levels.addOther();
        } else {
            levels.add(cell.text());
        }
    }

    /** The levels, if the column is categories. One number or date among the words makes it a column with typos. */
    private @Nullable Spellings categories() {
        return use == Use.CATEGORIES || values.has(ParsedCell.Kind.TEXT) ? levels : null;
    }

    boolean isDefaultInput() {
        return use == Use.CATEGORIES || values.meant() == ParsedCell.Kind.NUMBER;
    }

    ParsedCell.Kind meant() {
        return values.meant();
    }

    /** Why it is no default input. */
    String description() {
        boolean mixed = values.has(ParsedCell.Kind.NUMBER)
                || values.has(ParsedCell.Kind.DATE)
                || values.has(ParsedCell.Kind.FAULTY);
        return switch (values.meant()) {
            case DATE -> "dates";
            case TEXT ->
                (mixed ? "mostly text" : "text")
                        + (mixed || values.startsWithFigure() ? ", as " + values.example(ParsedCell.Kind.TEXT) : "");
            default -> "no values";
        };
    }

    /** Refuses a stray cell. Returns the reader, unless the column is categories and so has no style to settle. */
    List<ColumnReader> check(Consumer<String> notices) {
        if (categories() != null) {
            values.reader().noteMissingWord(notices);
            return List.of();
        }
        boolean dates = values.meant() == ParsedCell.Kind.DATE
                || (values.has(ParsedCell.Kind.DATE) && !values.has(ParsedCell.Kind.NUMBER));
        values.require(
                dates ? ParsedCell.Kind.DATE : ParsedCell.Kind.NUMBER,
                use == Use.CANDIDATE ? ", or leave the column out with " + OptionName.INPUTS : orAsCategories());
        return List.of(values.reader());
    }

    BitSet missing() {
        Spellings categories = categories();
        return categories == null ? values.missing() : categories.missing();
    }

    Coded code(BitSet dropped, Consumer<String> notices) {
        Spellings categories = categories();
        if (categories != null) {
            return indicators(categories.without(dropped, notices), notices);
        }
        Column column = values.without(dropped);
        if (!values.has(ParsedCell.Kind.DATE)) {
            noteSerialDates(column, notices);
            // Numbers are their own code, so the table is spared a copy.
            return new Coded(new Coding.Numeric(name()), Map.of(name(), column));
        }
        boolean days = IntStream.range(0, column.size()).mapToObj(column::get).allMatch(Dates::isMidnight);
        return Coded.of(new Coding.Time(name(), days ? TimeScale.DAYS : TimeScale.SECONDS), column.size(), column::get);
    }

    /** A date that has lost its format in a spreadsheet shows as the days since 1900: 1954 to 2064 here. */
    private void noteSerialDates(Column column, Consumer<String> notices) {
        if (DATE_NAME.matcher(name()).find()
                && IntStream.range(0, column.size())
                        .mapToDouble(row -> column.get(row).doubleValue())
                        .allMatch(value -> value > 20_000 && value < 60_000)) {
            notices.accept(
                    Words.quote(name()) + " is read as plain numbers, but looks like a spreadsheet's day numbers;"
                            + " to get dates, give the column a date format and save again.");
        }
    }

    private Coded indicators(List<String> texts, Consumer<String> notices) {
        Set<String> distinct = Set.copyOf(texts);
        if (use != Use.CATEGORIES) {
            Units.refuse(values, distinct, orAsCategories());
        }
        requireFewLevels(distinct, texts.size());
        // Words count as 0 here, and so fall into alphabetical order.
        List<String> sorted = distinct.stream()
                .sorted(Comparator.comparing(
                                (String level) -> ParsedCell.of(level).value())
                        .thenComparing(Spellings::fold)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        Map<String, BigDecimal> positions = new HashMap<>();
        sorted.forEach(level -> positions.put(level, BigDecimal.valueOf(positions.size())));
        List<BigDecimal> cells = texts.stream().map(positions::get).toList();
        notices.accept("Read " + Words.quote(name()) + " as " + sorted.size() + " categories: " + Words.quoteAll(sorted)
                + ".");
        return Coded.of(new Coding.Category(name(), sorted), cells.size(), cells::get);
    }

    private void requireFewLevels(Set<String> distinct, int rows) {
        String column = "the column " + Words.quote(name());
        if (distinct.contains(Spellings.OTHER) || distinct.size() > MAX_LEVELS) {
            throw new BadInputException(column + " has more than the limit of " + MAX_LEVELS
                    + " categories; merge the rare ones, or leave it out. If it holds dates, write them as 2020-03-15");
        }
        if (distinct.size() == 1) {
            throw new BadInputException(
                    column + " is " + Words.quote(distinct.iterator().next())
                            + " in every usable row, so it tells no rows apart; leave it out");
        }
        if (use != Use.CATEGORIES && Identifiers.areNames(distinct.size(), rows)) {
            throw new BadInputException(
                    column + " has another text in every row, as " + values.example(ParsedCell.Kind.TEXT)
                            + "; leave it out, or write it as numbers or as dates like 2020-03-15" + orAsCategories());
        }
    }

    private static String orAsCategories() {
        return ", or read the column as categories with " + OptionName.CATEGORIES;
    }
}
