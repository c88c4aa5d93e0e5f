package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.model.MeasuresJson;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingOptions;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.MeasureText;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.io.text.Json;
import dev.stepnet.select.Measures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A model's loss on the rows of {@code --test}. */
record TestScore(Dataset trained, Dataset heldOut, BigDecimal loss, List<Measures.Line> measures) {
    private static final int MEAN_DIGITS = 4;

    static TestScore of(Fit fit, LoadedTable training, HeldOutTable test) {
        return new TestScore(
                training.data(),
                test.data(),
                FitRecorder.decimal(fit.lossOn(test.data())),
                Measures.of(fit.network(), fit.loss(), test.data(), training.data())
                        .lines());
    }

    Object json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("rows", heldOut.totalCount());
        json.put("loss", loss);
        json.putAll(MeasuresJson.write(measures, value -> value));
        return new Json.OneLine(json);
    }

    String text(SavedModel model) {
        return sentence(Objects.requireNonNull(model.training())) + "\n"
                + String.join(
                        "\n",
                        MeasureText.lines("held out", measures, model.network().labels())) + "\n\n";
    }

    /** Totals over different numbers of rows, or different weights, cannot be compared, so the means follow. */
    private String sentence(TrainingRecord training) {
        TrainingOptions options = training.options();
        boolean weighted = heldOut.unbalanced().weightsOfOne().isPresent();
        String score = Verdict.score(
                options.loss(), weighted ? options.weights() : null, heldOut.isBalanced(), loss, heldOut.totalCount());
        String line = "Held out: " + Character.toLowerCase(score.charAt(0)) + score.substring(1);
        boolean comparable = weighted == (options.weights() != null);
        if (Verdict.countsErrors(options) || options.lossFunction().takesLargest() || !comparable) {
            return line + "\n";
        }
        return line + " That is " + mean(loss, weight(heldOut)) + (weighted ? " per unit of weight" : " a row")
                + ", against " + mean(training.loss(), weight(trained)) + " in training.\n";
    }

    private static BigDecimal weight(Dataset data) {
        return data.weights()
                .map(weights ->
                        IntStream.range(0, data.rows()).mapToObj(weights::get).reduce(BigDecimal.ZERO, BigDecimal::add))
                .orElse(BigDecimal.valueOf(data.rows()));
    }

    private static String mean(BigDecimal total, BigDecimal weight) {
        return Numbers.significant(total.divide(weight, MathContext.DECIMAL64), MEAN_DIGITS);
    }
}
