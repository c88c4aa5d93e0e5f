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

    private static final Map<String, Object> VALUES = Map.of(
            "inputs",
            List.of("x1"),
            "layers",
            List.of(2),
            "regressors",
            List.of("x1"),
            "no_base",
            true,
            "loss",
            "huber:0.5",
            "min_rows",
            4,
            "max_inputs",
            1,
            "penalty",
            new BigDecimal("0.25"),
            "common",
            List.of("x1"),
            "ridge",
            new BigDecimal("0.5"));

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
