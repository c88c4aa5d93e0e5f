package dev.stepnet.io.model;

import dev.stepnet.io.text.Json;
import dev.stepnet.select.Measures;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@link Measures} in a model file and in a result: a key for each, and the same keys under {@code constant}. */
public final class MeasuresJson {
    private static final String CONSTANT = "constant";

    private MeasuresJson() {}

    /** With the caller's own spelling of numbers. */
    public static Map<String, Object> write(List<Measures.Line> lines, Function<BigDecimal, Object> number) {
        Map<String, Object> json = new LinkedHashMap<>();
        Map<String, Object> constant = new LinkedHashMap<>();
        for (Measures.Line line : lines) {
            json.put(key(line.kind()), line.model() == null ? Json.NULL : number.apply(line.model()));
            constant.put(key(line.kind()), line.constant() == null ? Json.NULL : number.apply(line.constant()));
        }
        json.put(CONSTANT, constant);
        return json;
    }

    public static Json.OneLine inOneLine(List<Measures.Line> lines, Function<BigDecimal, Object> number) {
        return new Json.OneLine(write(lines, number));
    }

    static List<Measures.Line> read(JsonCursor node) {
        Set<String> keys = node.members().keySet();
        return Arrays.stream(Measures.Kind.values())
                .filter(kind -> keys.contains(key(kind)))
                .map(kind -> new Measures.Line(kind, value(node, kind), value(node.get(CONSTANT), kind)))
                .toList();
    }

    private static @Nullable BigDecimal value(JsonCursor node, Measures.Kind kind) {
        return node.find(key(kind)).map(JsonCursor::decimal).orElse(null);
    }

    private static String key(Measures.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
