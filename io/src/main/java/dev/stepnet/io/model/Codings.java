package dev.stepnet.io.model;

import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.PeriodSpelling;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Coding} of each column of a table. A column that it does not list holds numbers. Either every
 * column has a fill for its missing cells, or none has.
 */
public final class Codings {
    public static final Codings NONE = new Codings(List.of(), false);

    /** An input that is 1 where a column has this level, and otherwise 0. */
    public record Indicator(String column, String level) {}

    /** Sorted, so that equal codings are written alike. */
    private final Map<String, Coding> byColumn = new TreeMap<>();

    private final Map<String, Coding> byInput = new HashMap<>();
    private final boolean decimalComma;

    private final Map<String, Coding.Fill> fills;

    /** The column behind each input that tells whether it is missing. */
    private final Map<String, String> byMissingIndicator = new HashMap<>();

    public Codings(Collection<? extends Coding> codings, boolean decimalComma) {
        this(codings, Map.of(), decimalComma);
    }

    public Codings(Collection<? extends Coding> codings, Map<String, Coding.Fill> fills, boolean decimalComma) {
        this.fills = new TreeMap<>(fills);
        fills.forEach((column, fill) -> {
            if (fill.indicated()) {
                byMissingIndicator.put(Coding.Fill.indicator(column), column);
            }
        });
        codings.stream()
                .filter(coding -> !(coding instanceof Coding.Numeric))
                .forEach(coding -> byColumn.put(coding.column(), coding));
        for (Coding coding : byColumn.values()) {
            // A model that was not trained may read the first level's indicator too.
            List<String> inputs = coding instanceof Coding.Category category
                    ? category.levels().stream().map(category::input).toList()
                    : coding.inputs();
            inputs.forEach(input -> byInput.putIfAbsent(input, coding));
        }
        this.decimalComma = decimalComma;
    }

    public Codings(Map<String, TimeScale> times, Map<String, List<String>> categories) {
        this(
                Stream.<Coding>concat(
                                times.entrySet().stream().map(time -> new Coding.Time(time.getKey(), time.getValue())),
                                categories.entrySet().stream()
                                        .map(levels -> new Coding.Category(levels.getKey(), levels.getValue())))
                        .toList(),
                false);
    }

    /** Whether the training table had decimal commas, so that 2.400 may well mean 2400 to its author. */
    public boolean decimalComma() {
        return decimalComma;
    }

    public Codings withDecimalComma(boolean comma) {
        return new Codings(byColumn.values(), fills, comma);
    }

    /** With the fills of further columns. */
    public Codings withFills(Map<String, Coding.Fill> further) {
        Map<String, Coding.Fill> all = new HashMap<>(fills);
        all.putAll(further);
        return new Codings(byColumn.values(), all, decimalComma);
    }

    /** Whether rows with missing values are answered. */
    public boolean hasFills() {
        return !fills.isEmpty();
    }

    public Optional<Coding.Fill> fill(String column) {
        return Optional.ofNullable(fills.get(column));
    }

    /** A column's fill as the user would write it: a number, a date or a level. */
    public Optional<String> fillText(String column) {
        return fill(column)
                .map(Coding.Fill::cell)
                .map(cell -> ofColumn(column)
                        .match(
                                numeric -> Decimals.plain(cell),
                                time -> time.scale().text(time.scale().ofSeconds(cell)),
                                category -> category.levels().get(cell.intValue())));
    }

    /** The column of numbers or dates of which this input says whether it is missing, if it is such an input. */
    public Optional<String> missingIndicator(String input) {
        return Optional.ofNullable(byMissingIndicator.get(input));
    }

    /** From a cell that is not missing to the value of an input. */
    public UnaryOperator<BigDecimal> encoder(String input) {
        return byMissingIndicator.containsKey(input)
                ? cell -> BigDecimal.ZERO
                : ofInput(input).encoder(input);
    }

    /** An input's value where its column is missing. Empty if such a row gets no prediction. */
    public Optional<BigDecimal> whenMissing(String input) {
        return byMissingIndicator.containsKey(input)
                ? Optional.of(BigDecimal.ONE)
                : fill(ofInput(input).column()).map(Coding.Fill::cell).map(encoder(input));
    }

    public Coding ofColumn(String column) {
        return byColumn.getOrDefault(column, new Coding.Numeric(column));
    }

    /** The coding of the column behind an input. */
    public Coding ofInput(String input) {
        return missingIndicator(input)
                .map(this::ofColumn)
                .orElseGet(() -> byInput.getOrDefault(input, new Coding.Numeric(input)));
    }

    public boolean hasDatesOrCategories() {
        return !byColumn.isEmpty();
    }

    public Map<String, TimeScale> times() {
        Map<String, TimeScale> times = new TreeMap<>();
        byColumn.keySet().forEach(column -> time(column).ifPresent(scale -> times.put(column, scale)));
        return times;
    }

    /** The levels, by column. */
    public Map<String, List<String>> categories() {
        Map<String, List<String>> categories = new TreeMap<>();
        byColumn.keySet().forEach(column -> categories.put(column, levels(column)));
        categories.values().removeIf(List::isEmpty);
        return categories;
    }

    public Optional<TimeScale> time(String input) {
        return ofColumn(input) instanceof Coding.Time time ? Optional.of(time.scale()) : Optional.empty();
    }

    /** Empty unless the input is a column of months or quarters. */
    public Optional<PeriodSpelling> periods(String input) {
        return ofColumn(input) instanceof Coding.Time time ? Optional.ofNullable(time.periods()) : Optional.empty();
    }

    public Optional<Indicator> indicator(String input) {
        return ofInput(input) instanceof Coding.Category category
                ? Optional.of(new Indicator(category.column(), category.level(input)))
                : Optional.empty();
    }

    /** Empty unless the column holds categories. */
    public List<String> levels(String column) {
        return ofColumn(column) instanceof Coding.Category category ? category.levels() : List.of();
    }

    /** The inputs that stand for a table's columns. */
    public List<String> inputs(List<String> columns) {
        return columns.stream()
                .flatMap(column -> Stream.concat(
                        ofColumn(column).inputs().stream(),
                        Stream.of(Coding.Fill.indicator(column)).filter(byMissingIndicator::containsKey)))
                .toList();
    }

    /** Whether these inputs are one column of numbers or dates, so that each neuron is a break along it. */
    public boolean isOneAxis(List<String> inputs) {
        return inputs.size() == 1
                && missingIndicator(inputs.get(0)).isEmpty()
                && !(ofInput(inputs.get(0)) instanceof Coding.Category);
    }

    /** The table's columns behind these inputs, each once. */
    public List<String> columns(List<String> inputs) {
        return inputs.stream().map(input -> ofInput(input).column()).distinct().toList();
    }

    /** A value of an input as the user would write it: a date, a timestamp or a plain number. */
    public String text(String input, BigDecimal value) {
        return time(input).map(scale -> scale.text(value)).orElseGet(() -> Decimals.plain(value));
    }

    /** As {@link #text}, but names a month or a quarter by the column's own spelling of it. */
    public String spelling(String input, BigDecimal value) {
        return periods(input)
                .filter(periods -> Dates.isInCalendar(TimeScale.DAYS.seconds(value))
                        && value.compareTo(BigDecimal.valueOf(periods.start(value.longValue(), 0))) == 0)
                .map(periods -> periods.text(value.longValue()))
                .orElseGet(() -> text(input, value));
    }

    /** The codings that these inputs use. */
    Codings usedBy(List<String> inputs) {
        Map<String, Coding.Fill> used = new HashMap<>();
        for (String column : columns(inputs)) {
            fill(column)
                    .ifPresent(fill -> used.put(
                            column,
                            new Coding.Fill(
                                    fill.cell(), fill.indicated() && inputs.contains(Coding.Fill.indicator(column)))));
        }
        return new Codings(inputs.stream().map(this::ofInput).toList(), used, decimalComma);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Codings that
                && byColumn.equals(that.byColumn)
                && fills.equals(that.fills)
                && decimalComma == that.decimalComma;
    }

    @Override
    public int hashCode() {
        return Objects.hash(byColumn, fills, decimalComma);
    }

    @Override
    public String toString() {
        return byColumn.values()
                + (hasFills() ? " filled by " + fills : "")
                + (decimalComma ? " with decimal commas" : "");
    }
}
