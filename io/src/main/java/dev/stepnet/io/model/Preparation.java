package dev.stepnet.io.model;

import dev.stepnet.io.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How a table's rows and columns are made ready for training.
 *
 * @param allColumns whether the default inputs take text as categories, and leave out identifiers
 * @param excluded columns that are no default inputs
 * @param keepsMissing whether a missing input is filled, rather than its row dropped
 * @param balances whether the two labels are given equal weight
 * @param counts the column that says how often each row occurred
 */
public record Preparation(
        boolean allColumns,
        List<String> excluded,
        boolean keepsMissing,
        boolean balances,
        @Nullable String counts) {
    public static final Preparation NONE = new Preparation(false, List.of(), false, false, null);

    public Preparation {
        excluded = List.copyOf(excluded);
    }

    public Preparation respelled(UnaryOperator<String> spelling) {
        return new Preparation(
                allColumns,
                excluded.stream().map(spelling).distinct().toList(),
                keepsMissing,
                balances,
                counts == null ? null : spelling.apply(counts));
    }

    /** The options that are used, as keys of {@code training.options}. */
    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        if (allColumns) {
            json.put("all_columns", true);
        }
        if (!excluded.isEmpty()) {
            json.put("exclude", new Json.OneLine(excluded));
        }
        if (keepsMissing) {
            json.put("missing", "keep");
        }
        if (balances) {
            json.put("balance", true);
        }
        if (counts != null) {
            json.put("counts", counts);
        }
        return json;
    }

    static Preparation read(JsonCursor options) {
        return new Preparation(
                options.find("all_columns").map(JsonCursor::truth).orElse(false),
                options.find("exclude").map(JsonCursor::strings).orElse(List.of()),
                options.find("missing").map(Preparation::isKeep).orElse(false),
                options.find("balance").map(JsonCursor::truth).orElse(false),
                options.find("counts").map(JsonCursor::string).orElse(null));
    }

    private static boolean isKeep(JsonCursor node) {
        if (!List.of("drop", "keep").contains(node.string())) {
            throw node.mustBe("'drop' or 'keep'");
        }
        return node.string().equals("keep");
    }
}
