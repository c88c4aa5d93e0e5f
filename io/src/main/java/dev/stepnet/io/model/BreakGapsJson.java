package dev.stepnet.io.model;

import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys {@code breaks} and {@code bootstrap} of a model file's training record. */
final class BreakGapsJson {
    private BreakGapsJson() {}

    static Map<String, Object> write(BreakGaps breaks) {
        Map<String, Object> json = new LinkedHashMap<>();
        if (!breaks.gaps().isEmpty()) {
            json.put("breaks", breaks.gaps().stream().map(BreakGapsJson::write).toList());
        }
        BreakGaps.Bootstrap bootstrap = breaks.bootstrap();
        if (bootstrap != null) {
            Map<String, Object> method = new LinkedHashMap<>();
            method.put("replicates", bootstrap.replicates());
            method.put("level", Decimals.plain(bootstrap.level()));
            method.put("seed", bootstrap.seed());
            json.put("bootstrap", new Json.OneLine(method));
        }
        return json;
    }

    private static Object write(BreakGaps.Gap gap) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("between", TrainingJson.write(gap.between()));
        if (gap.interval() != null) {
            json.put("interval", TrainingJson.write(gap.interval()));
        }
        return new Json.OneLine(json);
    }

    static BreakGaps read(Node training) {
        return new BreakGaps(
                training.find("breaks").map(Node::items).orElse(List.of()).stream()
                        .map(BreakGapsJson::gap)
                        .toList(),
                training.find("bootstrap").map(BreakGapsJson::bootstrap).orElse(null));
    }

    private static BreakGaps.Gap gap(Node node) {
        return new BreakGaps.Gap(
                TrainingJson.range(node.get("between")),
                node.find("interval").map(TrainingJson::range).orElse(null));
    }

    private static BreakGaps.Bootstrap bootstrap(Node node) {
        return new BreakGaps.Bootstrap(
                node.get("replicates").integer(1),
                node.get("level").decimal(),
                node.get("seed").integer(0));
    }
}
