package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.io.Model;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.prose.ModelText;
import dev.stepnet.io.prose.Numbers;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A model, with the figures that belong to the run that made it. */
record FitResult(Fit fit, Model model, @Nullable TestScore test) {
    Map<String, Object> json(BigDecimal seconds) {
        BigDecimal objective = FitRecorder.decimal(fit.exactObjective());
        BigDecimal bound = FitRecorder.decimal(fit.exactLowerBound()).min(objective);
        Map<String, Object> run = new LinkedHashMap<>();
        run.put("lower_bound", bound);
        run.put("gap", Numbers.gap(objective, bound));
        run.put("nodes", fit.nodes());
        run.put("seconds", seconds);
        if (test != null) {
            run.put("test", test.json());
        }
        return ResultJson.of(model.contents(), run);
    }

    String text() {
        return ModelText.result(model.contents()) + (test == null ? "" : test.text(model.contents()));
    }
}
