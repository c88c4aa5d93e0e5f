package dev.stepnet.io.model;

import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The key {@code fills} of a model file: what each column's missing cells count as. */
final class FillsJson {
    static final String KEY = "fills";

    private FillsJson() {}

    static Map<String, Object> write(Codings codings, List<String> inputs) {
        Map<String, Object> json = new LinkedHashMap<>();
        for (String column : codings.columns(inputs)) {
            Coding.Fill fill = codings.fill(column).orElseThrow();
            Map<String, Object> entry = new LinkedHashMap<>();
            if (codings.levels(column).isEmpty()) {
                entry.put("value", Decimals.plain(codings.whenMissing(column).orElseThrow()));
            } else {
                entry.put("level", codings.fillText(column).orElseThrow());
            }
            if (fill.indicated()) {
                entry.put("indicator", true);
            }
            json.put(column, new Json.OneLine(entry));
        }
        return json;
    }

    /** The columns that the inputs read through an indicator of missing values. */
    static Set<String> indicated(JsonCursor node) {
        Set<String> columns = new HashSet<>();
        node.members().forEach((column, entry) -> {
            if (isIndicated(entry)) {
                columns.add(column);
            }
        });
        return columns;
    }

    private static boolean isIndicated(JsonCursor entry) {
        return entry.find("indicator").map(JsonCursor::truth).orElse(false);
    }

    static Codings read(JsonCursor node, Codings codings, List<String> inputs) {
        Map<String, Coding.Fill> fills = new HashMap<>();
        node.members().forEach((column, entry) -> {
            String indicator = Coding.Fill.indicator(column);
            boolean indicated = isIndicated(entry);
            if (indicated
                    && !(codings.levels(column).isEmpty()
                            && inputs.contains(indicator)
                            && !node.members().containsKey(indicator)
                            && codings.ofInput(indicator) instanceof Coding.Numeric)) {
                throw entry.mustBe("a fill of numbers or dates, with " + Words.quote(indicator) + " among the inputs");
            }
            fills.put(column, new Coding.Fill(cell(codings.ofColumn(column), entry), indicated));
        });
        Codings filled = codings.withFills(fills);
        List<String> columns = filled.columns(inputs);
        if (!fills.keySet().equals(Set.copyOf(columns))) {
            throw node.mustBe("one fill for each of the columns " + Words.quoteAll(columns));
        }
        return filled;
    }

    private static BigDecimal cell(Coding coding, JsonCursor entry) {
        return coding.match(
                numeric -> entry.get("value").decimal(),
                time -> time.scale().seconds(entry.get("value").decimal()),
                category -> {
                    int position = category.levels().indexOf(entry.get("level").string());
                    if (position < 0) {
                        throw entry.get("level").mustBe("one of the column's levels");
                    }
                    return BigDecimal.valueOf(position);
                });
    }
}
