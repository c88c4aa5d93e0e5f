package dev.stepnet.io.model;

import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How the columns that are not numbers became a network's inputs. A column of dates keeps its name. A column of text
 * becomes an indicator, named {@code column=level}, for each level but the first.
 *
 * @param categories every level seen in training, by column
 * @param decimalComma whether the training table had decimal commas, so that 2.400 may well mean 2400 to its author
 */
public record Codings(Map<String, TimeScale> times, Map<String, List<String>> categories, boolean decimalComma) {
    public static final Codings NONE = new Codings(Map.of(), Map.of());

    /** An input that is 1 where a column has this level, and otherwise 0. */
    public record Indicator(String column, String level) {
        public String name() {
            return column + "=" + level;
        }
    }

    /** Sorts the columns, so that equal codings are written alike. */
    public Codings {
        times = Collections.unmodifiableMap(new TreeMap<>(times));
        categories = Collections.unmodifiableMap(new TreeMap<>(categories));
    }

    public Codings(Map<String, TimeScale> times, Map<String, List<String>> categories) {
        this(times, categories, false);
    }

    public Codings withDecimalComma(boolean comma) {
        return new Codings(times, categories, comma);
    }

    public boolean hasDatesOrCategories() {
        return !times.isEmpty() || !categories.isEmpty();
    }

    public Optional<TimeScale> time(String input) {
        return Optional.ofNullable(times.get(input));
    }

    public Optional<Indicator> indicator(String input) {
        return categories.entrySet().stream()
                .filter(category -> input.startsWith(category.getKey() + "="))
                .map(category -> new Indicator(
                        category.getKey(), input.substring(category.getKey().length() + 1)))
                .filter(indicator -> levels(indicator.column()).contains(indicator.level()))
                .findFirst();
    }

    /** Empty unless the column holds categories. */
    public List<String> levels(String column) {
        return categories.getOrDefault(column, List.of());
    }

    /** The inputs that stand for a table's columns: for each its indicators, or else the column itself. */
    public List<String> inputs(List<String> columns) {
        return columns.stream().flatMap(column -> inputs(column).stream()).toList();
    }

    public List<String> inputs(String column) {
        return categories.containsKey(column)
                ? levels(column).stream()
                        .skip(1)
                        .map(level -> new Indicator(column, level).name())
                        .toList()
                : List.of(column);
    }

    /** The table's columns behind these inputs, each once. */
    public List<String> columns(List<String> inputs) {
        return inputs.stream()
                .map(input -> indicator(input).map(Indicator::column).orElse(input))
                .distinct()
                .toList();
    }

    /** A value of an input as the user would write it: a date, a timestamp or a plain number. */
    public String text(String input, BigDecimal value) {
        return time(input).map(scale -> scale.text(value)).orElseGet(() -> Decimals.plain(value));
    }

    /** The codings that these inputs use. */
    Codings usedBy(List<String> inputs) {
        Map<String, TimeScale> usedTimes = new TreeMap<>(times);
        Map<String, List<String>> usedCategories = new TreeMap<>(categories);
        usedTimes.keySet().retainAll(inputs);
        usedCategories.keySet().retainAll(columns(inputs));
        return new Codings(usedTimes, usedCategories, decimalComma);
    }
}
