package dev.stepnet.cli;

import dev.stepnet.io.model.BreakGapsJson;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.Formula;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.RegionTable;
import dev.stepnet.io.text.Json;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** What {@code fit} and {@code show} print under {@code --json}. */
final class ResultJson {
    private ResultJson() {}

    /** The model's summary, with {@code run} for the figures that belong to one run and not to the model. */
    static Map<String, Object> of(SavedModel model, Map<String, Object> run) {
        Map<String, Object> json = new LinkedHashMap<>();
        TrainingRecord training = model.training();
        if (training != null) {
            json.putAll(outcome(training));
        }
        json.putAll(run);
        Network network = model.network();
        json.putAll(BuiltModel.sizes(network));
        if (!network.labels().isEmpty()) {
            json.put("labels", new Json.OneLine(network.labels()));
        }
        RegionTable table = new RegionTable(model);
        json.put(
                "definitions",
                table.definitions().stream().map(Formula::toString).toList());
        json.put("regions", RegionsJson.of(model, table));
        if (training != null && training.options().inputs().size() == 1) {
            json.putAll(breaks(model, training));
        }
        if (training != null && training.errors() != null) {
            json.put("errors", new Json.OneLine(training.errors().method(number -> number)));
        }
        if (training != null && training.breakTest() != null) {
            json.put("break_test", training.breakTest().json(number -> number));
        }
        return json;
    }

    private static Map<String, Object> breaks(SavedModel model, TrainingRecord training) {
        String input = training.options().inputs().get(0);
        Function<TrainingRecord.Range, List<?>> ends = range -> Stream.of(range.least(), range.greatest())
                .map(end -> model.codings().time(input).isPresent()
                        ? model.codings().text(input, end)
                        : (Object) end)
                .toList();
        return BreakGapsJson.write(training, ends, number -> number);
    }

    private static Map<String, Object> outcome(TrainingRecord training) {
        TrainingRecord.Outcome outcome = training.outcome();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("status", outcome.status());
        if (outcome.stoppedBy() != null) {
            json.put("stopped_by", outcome.stoppedBy());
        }
        json.put("objective", outcome.objective());
        BigDecimal bound = outcome.lowerBound();
        if (bound != null) {
            json.put("lower_bound", bound);
            json.put("gap", Numbers.gap(outcome.objective(), bound));
        }
        json.put("rows", training.data().rows());
        json.put("target", training.options().target());
        json.put("loss", training.options().loss().toString());
        training.options()
                .others()
                .forEach((name, value) -> json.put(name, value instanceof List ? new Json.OneLine(value) : value));
        if (training.options().penalty() != null) {
            json.put("penalty", training.options().penalty());
        }
        if (training.options().charge().isPresent()) {
            json.put("loss_without_penalty", training.loss());
        }
        return json;
    }
}
