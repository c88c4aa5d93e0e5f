package dev.stepnet.io.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How the columns that are not numbers became a network's inputs. A column of dates keeps its name. A column of text
 * becomes an indicator, named {@code column=level}, for each level but the first.
 *
 * @param categories every level seen in training, by column
 */
public record Codings(Map<String, TimeScale> times, Map<String, List<String>> categories) {
    public static final Codings NONE = new Codings(Map.of(), Map.of());

    /** An input that is 1 where a column has this level, and otherwise 0. */
    public record Indicator(String column, String level) {
        public String name() {
            return column + "=" + level;
        }
    }

    public Optional<TimeScale> time(String input) {
        return Optional.ofNullable(times.get(input));
    }

    public Optional<Indicator> indicator(String input) {
        return categories.entrySet().stream()
                .filter(category -> input.startsWith(category.getKey() + "="))
                .flatMap(category -> category.getValue().stream().map(level -> new Indicator(category.getKey(), level)))
                .filter(indicator -> indicator.name().equals(input))
                .findFirst();
    }
}
