package dev.stepnet.io.model;

import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Coding} of each column of a table. A column that it does not list holds numbers. */
public final class Codings {
    public static final Codings NONE = new Codings(List.of(), false);

    /** An input that is 1 where a column has this level, and otherwise 0. */
    public record Indicator(String column, String level) {}

    /** Sorted, so that equal codings are written alike. */
    private final Map<String, Coding> byColumn = new TreeMap<>();

    private final Map<String, Coding> byInput = new HashMap<>();
    private final boolean decimalComma;

    public Codings(Collection<? extends Coding> codings, boolean decimalComma) {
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
        return new Codings(byColumn.values(), comma);
    }

    public Coding ofColumn(String column) {
        return byColumn.getOrDefault(column, new Coding.Numeric(column));
    }

    /** The coding that makes an input. */
    public Coding ofInput(String input) {
        return byInput.getOrDefault(input, new Coding.Numeric(input));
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
                .flatMap(column -> ofColumn(column).inputs().stream())
                .toList();
    }

    /** Whether these inputs are one column of numbers or dates, so that each neuron is a break along it. */
    public boolean isOneAxis(List<String> inputs) {
        return inputs.size() == 1 && !(ofInput(inputs.get(0)) instanceof Coding.Category);
    }

    /** The table's columns behind these inputs, each once. */
    public List<String> columns(List<String> inputs) {
        return inputs.stream().map(input -> ofInput(input).column()).distinct().toList();
    }

    /** A value of an input as the user would write it: a date, a timestamp or a plain number. */
    public String text(String input, BigDecimal value) {
        return time(input).map(scale -> scale.text(value)).orElseGet(() -> Decimals.plain(value));
    }

    /** The codings that these inputs use. */
    Codings usedBy(List<String> inputs) {
        return new Codings(inputs.stream().map(this::ofInput).toList(), decimalComma);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Codings that && byColumn.equals(that.byColumn) && decimalComma == that.decimalComma;
    }

    @Override
    public int hashCode() {
        return Objects.hash(byColumn, decimalComma);
    }

    @Override
    public String toString() {
        return byColumn.values() + (decimalComma ? " with decimal commas" : "");
    }
}
