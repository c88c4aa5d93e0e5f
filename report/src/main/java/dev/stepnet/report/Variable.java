package dev.stepnet.report;

import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TimeScale;
import dev.stepnet.io.text.PeriodSpelling;
import dev.stepnet.network.Affine;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A column as the reader knows it: one input of the network, or all the indicators of a category.
 *
 * @param levels empty for a number or a date; otherwise the levels without an indicator as one, then one for each input
 */
record Variable(
        String name,
        List<Integer> inputs,
        List<String> levels,
        @Nullable TimeScale time,
        @Nullable PeriodSpelling periods) {
    static List<Variable> of(SavedModel model) {
        Codings codings = model.codings();
        List<String> names = model.network().inputs();
        Map<String, List<Integer>> columns = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            String column = codings.indicator(names.get(i))
                    .map(Codings.Indicator::column)
                    .orElse(names.get(i));
            columns.computeIfAbsent(column, absent -> new ArrayList<>()).add(i);
        }
        List<Variable> variables = new ArrayList<>();
        columns.forEach((column, inputs) -> {
            List<String> levels = new ArrayList<>();
            inputs.forEach(i -> codings.indicator(names.get(i)).ifPresent(indicator -> levels.add(indicator.level())));
            if (!levels.isEmpty()) {
                List<String> others = new ArrayList<>(codings.levels(column));
                others.removeAll(levels);
                levels.add(0, String.join(", ", others));
            }
            variables.add(new Variable(
                    column,
                    inputs,
                    levels,
                    codings.time(column).orElse(null),
                    codings.periods(column).orElse(null)));
        });
        return variables;
    }

    /** A column of numbers or dates, as an axis needs it. */
    static Variable ofNumber(SavedModel model, String column) {
        Codings codings = model.codings();
        return new Variable(
                column,
                List.of(),
                List.of(),
                codings.time(column).orElse(null),
                codings.periods(column).orElse(null));
    }

    boolean isCategory() {
        return !levels.isEmpty();
    }

    /** The input of a number or a date. */
    int input() {
        return inputs.get(0);
    }

    boolean isReadBy(Collection<Affine> functions) {
        return functions.stream()
                .anyMatch(function -> !Collections.disjoint(function.weights().keySet(), inputs));
    }

    /** The number, or the place among the levels, that these values of the inputs give. */
    BigDecimal value(IntFunction<BigDecimal> values) {
        if (!isCategory()) {
            return values.apply(input());
        }
        int level = inputs.size();
        while (level > 0 && values.apply(inputs.get(level - 1)).signum() == 0) {
            level--;
        }
        return BigDecimal.valueOf(level);
    }

    /** The values of the indicators at a level. */
    Map<Integer, BigDecimal> at(int level) {
        Map<Integer, BigDecimal> values = new HashMap<>();
        for (int k = 0; k < inputs.size(); k++) {
            values.put(inputs.get(k), k + 1 == level ? BigDecimal.ONE : BigDecimal.ZERO);
        }
        return values;
    }
}
