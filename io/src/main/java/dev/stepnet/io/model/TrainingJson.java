package dev.stepnet.io.model;

import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Network;
import dev.stepnet.problem.ModelClass;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code training} key of a model file. */
final class TrainingJson {
    private TrainingJson() {}

    static Map<String, Object> write(TrainingRecord training, Network network) {
        TrainingRecord.Outcome outcome = training.outcome();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("options", OptionsJson.write(training.options(), ModelClass.OPTIONS));
        json.put("data", write(training.data()));
        json.put("status", outcome.status());
        if (outcome.stoppedBy() != null) {
            json.put("stopped_by", outcome.stoppedBy());
        }
        json.put("objective", Decimals.plain(outcome.objective()));
        if (outcome.loss() != null) {
            json.put("loss_without_penalty", Decimals.plain(outcome.loss()));
        }
        if (outcome.lowerBound() != null) {
            json.put("lower_bound", Decimals.plain(outcome.lowerBound()));
        }
        boolean counted = training.options().modelClass().uses(ModelClass.BREAK_COST);
        json.put(
                "regions",
                training.regions().stream()
                        .map(region -> write(region, network.terms().size(), counted))
                        .toList());
        json.putAll(BreakGapsJson.write(training, TrainingJson::write, Decimals::plain));
        if (training.errors() != null) {
            json.put("errors", training.errors().json());
        }
        if (training.breakTest() != null) {
            json.put("break_test", training.breakTest().json(Decimals::plain));
        }
        if (training.validation() != null) {
            json.put("validation", training.validation().json());
        }
        return json;
    }

    private static Object write(TrainingRecord.Data data) {
        Map<String, Object> ranges = new LinkedHashMap<>();
        data.ranges().forEach((name, range) -> ranges.put(name, write(range)));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("rows", data.rows());
        json.put("hash", data.hash());
        json.put("ranges", new Json.OneLine(ranges));
        return json;
    }

    static List<String> write(TrainingRecord.Range range) {
        return List.of(Decimals.plain(range.least()), Decimals.plain(range.greatest()));
    }

    private static Object write(TrainingRecord.Region region, int width, boolean counted) {
        Map<String, Object> json = new LinkedHashMap<>();
        if (counted) {
            json.put("region", region.pattern().cardinality());
        } else {
            StringBuilder pattern = new StringBuilder("0".repeat(width));
            region.pattern().stream().forEach(j -> pattern.setCharAt(j, '1'));
            json.put("pattern", pattern.toString());
        }
        json.put("rows", region.rows());
        json.put("loss", Decimals.plain(region.loss()));
        return new Json.OneLine(json);
    }

    static TrainingRecord read(JsonCursor node, Network network) {
        TrainingRecord rest = new TrainingRecord(
                OptionsJson.read(node.get("options"), ModelClass.OPTIONS),
                data(node.get("data")),
                outcome(node),
                node.get("regions").items().stream()
                        .map(region -> region(region, network.terms().size()))
                        .toList(),
                BreakGapsJson.read(node),
                node.find("validation").map(ValidationRecord::read).orElse(null),
                null,
                node.find("break_test").map(BreakTestRecord::read).orElse(null));
        return node.find("errors").isPresent() ? rest.with(ErrorsRecord.read(node, rest)) : rest;
    }

    private static TrainingRecord.Data data(JsonCursor node) {
        Map<String, TrainingRecord.Range> ranges = new LinkedHashMap<>();
        node.get("ranges").members().forEach((name, ends) -> ranges.put(name, range(ends)));
        return new TrainingRecord.Data(
                node.get("rows").integer(1), node.get("hash").string(), ranges);
    }

    static TrainingRecord.Range range(JsonCursor node) {
        List<JsonCursor> ends = node.items();
        if (ends.size() != 2) {
            throw node.mustBe("a list of two numbers");
        }
        return new TrainingRecord.Range(ends.get(0).decimal(), ends.get(1).decimal());
    }

    private static TrainingRecord.Outcome outcome(JsonCursor node) {
        BigDecimal objective = node.get("objective").decimal();
        BigDecimal loss =
                node.find("loss_without_penalty").map(JsonCursor::decimal).orElse(null);
        return switch (node.get("status").string()) {
            case "optimal" ->
                new TrainingRecord.Outcome(
                        objective,
                        node.find("lower_bound").map(JsonCursor::decimal).orElse(null),
                        null,
                        loss);
            case "stopped" ->
                new TrainingRecord.Outcome(
                        objective,
                        node.get("lower_bound").decimal(),
                        node.get("stopped_by").string(),
                        loss);
            default -> throw node.get("status").mustBe("'optimal' or 'stopped'");
        };
    }

    private static TrainingRecord.Region region(JsonCursor node, int width) {
        return new TrainingRecord.Region(
                pattern(node, width),
                node.get("rows").integer(1),
                node.get("loss").decimal());
    }

    /** Under a break cost a region has only its number, which is that of the leading neurons that fire. */
    private static BitSet pattern(JsonCursor node, int width) {
        BitSet pattern = new BitSet();
        if (node.find("pattern").isEmpty() && node.find("region").isPresent()) {
            int firing = node.get("region").integer(0);
            if (firing > width) {
                throw node.get("region").mustBe("at most the number of neurons");
            }
            pattern.set(0, firing);
            return pattern;
        }
        String digits = node.get("pattern").string();
        if (digits.length() != width || !digits.matches("[01]*")) {
            throw node.get("pattern").mustBe("a 0 or 1 for each neuron of the last layer");
        }
        for (int j = 0; j < width; j++) {
            pattern.set(j, digits.charAt(j) == '1');
        }
        return pattern;
    }
}
