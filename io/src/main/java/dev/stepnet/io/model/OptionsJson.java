package dev.stepnet.io.model;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.LossText;
import dev.stepnet.io.text.Words;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The key {@code training.options} of a model file. It carries any option of a {@link ModelClass} by its name. */
final class OptionsJson {
    /** The options that files have had from the start, each with the check of its form. */
    static final Map<Option<?>, Consumer<JsonCursor>> FIRST_KEYS = Map.of(
            ModelClass.INPUTS, JsonCursor::strings,
            ModelClass.LAYERS, node -> node.items().forEach(width -> width.integer(1)),
            ModelClass.REGRESSORS, JsonCursor::strings,
            ModelClass.NO_BASE, JsonCursor::truth,
            ModelClass.LOSS, node -> LossText.parse(node.string()),
            ModelClass.MIN_ROWS, node -> node.integer(1),
            ModelClass.PENALTY, JsonCursor::decimal);

    private OptionsJson() {}

    /** The first release needs these. Any other is left out at its usual value, so a new option changes no old file. */
    private static boolean isRequired(Option<?> option) {
        return FIRST_KEYS.containsKey(option) && !option.equals(ModelClass.PENALTY);
    }

    static Map<String, Object> write(TrainingOptions options, List<Option<?>> known) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("target", options.target());
        for (Option<?> option : known) {
            if (isRequired(option) || options.modelClass().uses(option)) {
                json.put(option.name(), write(options.modelClass().plain(option)));
            }
            if (option.equals(ModelClass.LOSS) && options.weights() != null) {
                json.put("weights", options.weights());
            }
        }
        json.putAll(options.preparation().json());
        return json;
    }

    /** Counts are JSON numbers. Other numbers are strings, which no reader rounds. */
    private static Object write(Object plain) {
        if (plain instanceof List<?> items) {
            return new Json.OneLine(items.stream().map(OptionsJson::write).toList());
        }
        Object exact = plain instanceof Double number ? Fractions.shortestDecimal(number) : plain;
        return exact instanceof BigDecimal number ? Decimals.plain(number) : exact;
    }

    static TrainingOptions read(JsonCursor node, List<Option<?>> known) {
        String target = node.get("target").string();
        ModelClass modelClass = ModelClass.USUAL;
        for (Option<?> option : known) {
            if (isRequired(option) || node.find(option.name()).isPresent()) {
                modelClass = read(node.get(option.name()), option, modelClass);
            }
        }
        return new TrainingOptions(
                target, node.find("weights").map(JsonCursor::string).orElse(null), modelClass, Preparation.read(node));
    }

    private static <T> ModelClass read(JsonCursor node, Option<T> option, ModelClass rest) {
        FIRST_KEYS.getOrDefault(option, any -> {}).accept(node);
        List<String> texts = texts(node, option.toPlain().apply(option.usual()));
        try {
            return rest.with(option, option.fromTexts().apply(texts));
        } catch (IllegalArgumentException e) {
            throw node.mustBe("a value of that option, not " + Words.quoteAll(texts));
        }
    }

    /** The value must be of the same sort as the option's usual one. */
    private static List<String> texts(JsonCursor node, Object usual) {
        if (usual instanceof List) {
            return node.items().stream()
                    .map(item -> item.value() instanceof BigDecimal number ? Decimals.plain(number) : item.string())
                    .toList();
        }
        if (usual instanceof Boolean) {
            return List.of(Boolean.toString(node.truth()));
        }
        return List.of(usual instanceof Number ? Decimals.plain(node.decimal()) : node.string());
    }
}
