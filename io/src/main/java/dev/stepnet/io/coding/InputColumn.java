package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.table.ColumnReader;
import dev.stepnet.io.table.ColumnValues;
import dev.stepnet.io.table.Units;
import dev.stepnet.io.table.cell.ParsedCell;
import dev.stepnet.io.table.cell.Row;
import dev.stepnet.io.table.cell.Spellings;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.PeriodSpelling;
import dev.stepnet.io.text.Words;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
        /** It may become a default input, even as text. */
        ANY_CANDIDATE,
        NAMED,
        CATEGORIES
    }

    private final ColumnValues values;
    private final Use use;

    /** Null once the column cannot be categories. */
    private @Nullable Spellings levels;

    private int rows;

    /** The different dates as written, until one of them is no month or quarter. */
    private @Nullable Set<String> periods = new HashSet<>();

    InputColumn(ColumnReader reader, Use use, boolean matchCase) {
        this.values = new ColumnValues(reader);
        this.use = use;
        this.levels = use == Use.CANDIDATE ? null : new Spellings(reader.name(), matchCase);
    }

    String name() {
        return values.name();
    }

    private boolean isCandidate() {
        return use == Use.CANDIDATE || use == Use.ANY_CANDIDATE;
    }

    /** Instead of any {@link #add}: all rows at once, as numbers. */
    void addAll(double[] cells) {
        values.addAll(cells);
        rows = cells.length;
        levels = null;
    }

    void add(Row row) {
        rows++;
        ParsedCell cell =
                isCandidate() ? values.reader().read(row) : values.reader().readText(row);
        if (use != Use.CATEGORIES) {
            values.add(row.line(), cell);
            if (periods != null && cell.date() != null) {
                periods.add(cell.text());
                periods = cell.date().isPeriod() ? periods : null;
            }
            if (cell.kind() == ParsedCell.Kind.NUMBER
                    || cell.kind() == ParsedCell.Kind.DATE
                    || cell.kind() == ParsedCell.Kind.FAULTY) {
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

    /** Why a column of text cannot be taken for categories unasked. Empty if it can. */
    Optional<String> unfitAsCategories(BitSet unusable, boolean keepsMissing) {
        Spellings categories = categories();
        if (categories == null) {
            return Optional.of(description());
        }
        List<String> texts = categories.without(categories.missing(), notice -> {});
        Set<String> distinct = Set.copyOf(texts);
        if (Identifiers.areNames(distinct.size(), texts.size())) {
            return Optional.of(Identifiers.Kind.IDENTIFIERS.words());
        }
        if (categories.isFull() || distinct.size() + (categories.missing().isEmpty() ? 0 : 1) > MAX_LEVELS) {
            return Optional.of("more than " + MAX_LEVELS + " categories");
        }
        if (countLevels(categories, unusable, keepsMissing) <= 1) {
            return Optional.of("one category");
        }
        return Units.shared(distinct).isEmpty()
                ? Optional.empty()
                : Optional.of("numbers with a unit, as " + values.example(ParsedCell.Kind.TEXT));
    }

    /** Where gaps are kept they are a level, so a column that is either ticked or blank has two. */
    private static long countLevels(Spellings categories, BitSet unusable, boolean keepsMissing) {
        BitSet skipped = (BitSet) unusable.clone();
        if (!keepsMissing) {
            skipped.or(categories.missing());
        }
        return categories.without(skipped, notice -> {}).stream()
                .map(text ->
                        text.equals(Spellings.OTHER) || Spellings.fold(text).equals(Coding.Category.MISSING)
                                ? Coding.Category.MISSING
                                : text)
                .distinct()
                .count();
    }

    /** What a column of numbers is, if it only names the rows. */
    Optional<String> asIdentifiers() {
        return use == Use.CATEGORIES || values.has(ParsedCell.Kind.DATE) || values.has(ParsedCell.Kind.TEXT)
                ? Optional.empty()
                : Identifiers.ofNumbers(name(), values.without(values.missing()), values.missing())
                        .map(Identifiers.Kind::words);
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
                isCandidate()
                        ? ", or leave the column out with " + OptionName.EXCLUDE + " or " + OptionName.INPUTS
                        : orAsCategories());
        return List.of(values.reader());
    }

    BitSet missing() {
        Spellings categories = categories();
        return categories == null ? values.missing() : categories.missing();
    }

    /** @param keepsMissing whether the rows that are not dropped may lack a value */
    CodedColumn code(BitSet dropped, IntUnaryOperator counts, boolean keepsMissing, Consumer<String> notices) {
        BitSet skipped = (BitSet) dropped.clone();
        skipped.or(missing());
        if (skipped.cardinality() == rows) {
            throw new BadInputException(
                    "the column " + Words.quote(name()) + " has no value in any usable row; leave it out");
        }
        Spellings categories = categories();
        if (categories != null) {
            return indicators(categories.without(dropped, notices), counts, keepsMissing, notices);
        }
        Column column = values.without(skipped);
        boolean dates = values.has(ParsedCell.Kind.DATE);
        if (!dates) {
            noteSerialDates(column, notices);
        }
        PeriodSpelling spelling =
                periods == null ? null : PeriodSpelling.ofAll(periods).orElse(null);
        CodedColumn coded =
                dates ? CodedColumn.ofSeconds(name(), column, spelling) : CodedColumn.ofNumbers(name(), column);
        return keepsMissing ? coded.withGaps(gapsAmongKept(dropped), counts) : coded;
    }

    private BitSet gapsAmongKept(BitSet dropped) {
        BitSet missing = missing();
        if (missing.isEmpty() || dropped.isEmpty()) {
            return missing;
        }
        BitSet gaps = new BitSet();
        int kept = 0;
        for (int row = dropped.nextClearBit(0); row < rows; row = dropped.nextClearBit(row + 1)) {
            gaps.set(kept++, missing.get(row));
        }
        return gaps;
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

    private CodedColumn indicators(
            List<String> texts, IntUnaryOperator counts, boolean keepsMissing, Consumer<String> notices) {
        Set<String> distinct = new HashSet<>(texts);
        // In a full column the same text also stands for the rare levels, and gets the column refused.
        boolean gaps = !Objects.requireNonNull(levels).isFull() && distinct.remove(Spellings.OTHER);
        if (use != Use.CATEGORIES) {
            Units.refuse(values, distinct, orAsCategories());
        }
        String missingLevel = distinct.stream()
                .filter(level -> Spellings.fold(level).equals(Coding.Category.MISSING))
                .min(Comparator.naturalOrder())
                .orElse(Coding.Category.MISSING);
        if (gaps) {
            texts.replaceAll(text -> text.equals(Spellings.OTHER) ? missingLevel : text);
            if (!distinct.add(missingLevel)) {
                notices.accept("In " + Words.quote(name()) + ", missing values join the category "
                        + Words.quote(missingLevel) + ".");
            }
        }
        requireFewLevels(distinct, IntStream.range(0, texts.size()).map(counts).sum());
        // Words count as 0 here, and so fall into alphabetical order. The missing level comes last, and so has an
        // indicator.
        List<String> sorted = distinct.stream()
                .sorted(Comparator.comparing((String level) -> gaps && level.equals(missingLevel))
                        .thenComparing(level -> ParsedCell.of(level).value())
                        .thenComparing(Spellings::fold)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();

        notices.accept("Read " + Words.quote(name()) + " as " + sorted.size() + " categories: " + Words.quoteAll(sorted)
                + ".");
        String fill = !keepsMissing
                ? null
                : distinct.contains(missingLevel) ? missingLevel : mostCommon(sorted, texts, counts);
        return CodedColumn.ofLevels(new Coding.Category(name(), sorted), texts, fill);
    }

    /** Of several, the first level. */
    private static String mostCommon(List<String> levels, List<String> texts, IntUnaryOperator counts) {
        Map<String, Integer> totals = IntStream.range(0, texts.size())
                .boxed()
                .collect(Collectors.groupingBy(texts::get, Collectors.summingInt(counts::applyAsInt)));
        return Collections.max(levels, Comparator.comparingInt(level -> totals.getOrDefault(level, 0)));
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
