package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.Model;
import dev.stepnet.io.model.Training;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.loss.Loss;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/** Translates between the engine's terms and the model file's. */
final class Fits {
    private Fits() {}

    static Trainer.Builder configure(Trainer.Builder trainer, Training.Options options) {
        trainer.inputs(options.inputs()).loss(options.loss()).minRows(options.minRows());
        if (options.penalty() == null) {
            trainer.layers(options.layers().stream().mapToInt(Integer::intValue).toArray());
        } else {
            trainer.penalty(options.penalty().doubleValue());
        }
        if (!options.regressors().isEmpty()) {
            trainer.regressors(options.regressors());
        }
        return options.noBase() ? trainer.noBase() : trainer;
    }

    static Model model(Fit fit, Codings codings, Training.Options options, Training.Data data) {
        boolean withinTolerance = fit.isOptimal() && fit.loss().kind() != Loss.Kind.ZERO_ONE;
        Training.Outcome outcome = new Training.Outcome(
                decimal(fit.exactObjective()),
                withinTolerance ? null : decimal(fit.exactLowerBound()),
                fit.stoppedBy().map(Stops::key).orElse(null));
        return new Model(
                fit.network(),
                codings,
                new Training(
                        options,
                        data,
                        outcome,
                        fit.regions().stream()
                                .map(region -> new Training.Region(
                                        region.pattern(), region.rows(), decimal(region.exactLoss())))
                                .toList(),
                        BreakGaps.NONE));
    }

    /** The JSON keys that describe this run rather than its model. */
    static Map<String, Object> figures(Fit fit, BigDecimal seconds) {
        BigDecimal objective = decimal(fit.exactObjective());
        BigDecimal bound = decimal(fit.exactLowerBound()).min(objective);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("lower_bound", bound);
        json.put("gap", Numbers.gap(objective, bound));
        json.put("nodes", fit.nodes());
        json.put("seconds", seconds);
        return json;
    }

    /** Rounding down keeps a bound valid, and an objective equal to the bound that it meets. */
    private static BigDecimal decimal(BigFraction value) {
        return Decimals.of(value, RoundingMode.FLOOR);
    }
}
