package dev.stepnet.io.model;

import dev.stepnet.io.text.Json;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The keys {@code breaks} and {@code bootstrap} of a model file and of a result. */
public final class BreakGapsJson {
    private BreakGapsJson() {}

    /** With the caller's own spelling of positions and of other decimals. */
    public static Map<String, Object> write(
            TrainingRecord training,
            Function<TrainingRecord.Range, List<?>> ends,
            Function<BigDecimal, Object> number) {
        BreakGaps breaks = training.breaks();
        Map<String, Object> json = new LinkedHashMap<>();
        if (!breaks.gaps().isEmpty()) {
            json.put(
                    "breaks",
                    IntStream.range(0, breaks.gaps().size())
                            .mapToObj(index -> write(training, index, ends, number))
                            .toList());
        }
        BreakGaps.Bootstrap bootstrap = breaks.bootstrap();
        if (bootstrap != null) {
            Map<String, Object> method = new LinkedHashMap<>();
            method.put("replicates", bootstrap.replicates());
            method.put("level", number.apply(bootstrap.level()));
            method.put("seed", bootstrap.seed());
            json.put("bootstrap", new Json.OneLine(method));
        }
        return json;
    }

    private static Object write(
            TrainingRecord training,
            int index,
            Function<TrainingRecord.Range, List<?>> ends,
            Function<BigDecimal, Object> number) {
        BreakGaps.Gap gap = training.breaks().gaps().get(index);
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
        ErrorsRecord errors = training.errors();
        if (errors != null && errors.profile() != null) {
            json.put("profile_interval", ends.apply(errors.profile()));
        }
        if (errors != null && gap.at() != null) {
            Optional<ErrorsRecord.Knot> knot = errors.knot(index);
            json.put("se", knot.map(ErrorsRecord.Knot::error).map(number).orElse(Json.NULL));
            knot.ifPresent(found -> json.put("wald_interval", ends.apply(found.interval())));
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
