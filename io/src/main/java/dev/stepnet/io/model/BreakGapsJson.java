package dev.stepnet.io.model;

import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The keys {@code breaks} and {@code bootstrap} of a model file and of a result. */
public final class BreakGapsJson {
    private BreakGapsJson() {}

    static Map<String, Object> write(BreakGaps breaks) {
        return write(breaks, TrainingJson::write, Decimals::plain);
    }

    /** With the caller's own spelling of positions and of the level. */
    public static Map<String, Object> write(
            BreakGaps breaks, Function<TrainingRecord.Range, List<?>> ends, Function<BigDecimal, Object> level) {
        Map<String, Object> json = new LinkedHashMap<>();
        if (!breaks.gaps().isEmpty()) {
            json.put(
                    "breaks",
                    breaks.gaps().stream().map(gap -> write(gap, ends)).toList());
        }
        BreakGaps.Bootstrap bootstrap = breaks.bootstrap();
        if (bootstrap != null) {
            Map<String, Object> method = new LinkedHashMap<>();
            method.put("replicates", bootstrap.replicates());
            method.put("level", level.apply(bootstrap.level()));
            method.put("seed", bootstrap.seed());
            json.put("bootstrap", new Json.OneLine(method));
        }
        return json;
    }

    private static Object write(BreakGaps.Gap gap, Function<TrainingRecord.Range, List<?>> ends) {
        Map<String, Object> json = new LinkedHashMap<>();
        if (gap.at() != null) {
            json.put(
                    "at",
                    ends.apply(new TrainingRecord.Range(gap.at(), gap.at())).get(0));
        }
        json.put("between", ends.apply(gap.between()));
        if (gap.interval() != null) {
            json.put("interval", ends.apply(gap.interval()));
        }
        return new Json.OneLine(json);
    }

    static BreakGaps read(JsonCursor training) {
        return new BreakGaps(
                training.find("breaks").map(JsonCursor::items).orElse(List.of()).stream()
                        .map(BreakGapsJson::gap)
                        .toList(),
                training.find("bootstrap").map(BreakGapsJson::bootstrap).orElse(null));
    }

    private static BreakGaps.Gap gap(JsonCursor node) {
        return new BreakGaps.Gap(
                TrainingJson.range(node.get("between")),
                node.find("interval").map(TrainingJson::range).orElse(null),
                node.find("at").map(JsonCursor::decimal).orElse(null));
    }

    private static BreakGaps.Bootstrap bootstrap(JsonCursor node) {
        return new BreakGaps.Bootstrap(
                node.get("replicates").integer(1),
                node.get("level").decimal(),
                node.get("seed").integer(0));
    }
}
