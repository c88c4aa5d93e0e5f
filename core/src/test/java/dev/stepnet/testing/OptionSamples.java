package dev.stepnet.testing;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** An unusual value for each option. A new option fails the tests that carry these until it has one here. */
public final class OptionSamples {
    public static final Dataset DATA =
            Case.noisy(new Random(1), 12, 2, Loss.squared()).dataset();

    /** One input, so that every sample is quick to fit. */
    public static final ModelClass PLAIN =
            ModelClass.USUAL.with(ModelClass.INPUTS, List.of("x0")).resolve(DATA, false);

    private static final Map<String, Object> VALUES = Map.ofEntries(
            Map.entry("inputs", List.of("x1")),
            Map.entry("layers", List.of(2)),
            Map.entry("regressors", List.of("x1")),
            Map.entry("no_base", true),
            Map.entry("loss", "huber:0.5"),
            Map.entry("min_rows", 4),
            Map.entry("max_inputs", 1),
            Map.entry("penalty", new BigDecimal("0.25")),
            Map.entry("common", List.of("x1")),
            Map.entry("ridge", new BigDecimal("0.5")),
            Map.entry("continuous", true),
            Map.entry("break_cost", new BigDecimal("0.75")));

    private OptionSamples() {}

    public static Object value(Option<?> option) {
        return Objects.requireNonNull(VALUES.get(option.name()), () -> "the option " + option + " has no sample");
    }

    /** The plain class with one option changed. */
    public static ModelClass using(Option<?> option) {
        Map<String, Object> named = new HashMap<>(PLAIN.named());
        if (option.equals(ModelClass.MAX_INPUTS)) {
            // A limit must rule something out.
            named.put("inputs", List.of("x0", "x1"));
        }
        named.put(option.name(), value(option));
        return ModelClass.of(named).resolve(DATA, false);
    }
}
