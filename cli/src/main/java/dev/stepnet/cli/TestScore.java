package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.io.model.Training;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.io.table.Table;
import dev.stepnet.io.text.Json;
import dev.stepnet.loss.Loss;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Map;

/** A model's loss on the rows of {@code --test}. */
record TestScore(int rows, BigDecimal loss, boolean weighted) {
    private static final int MEAN_DIGITS = 4;

    static TestScore of(Fit fit, Table test) {
        return new TestScore(test.data().rows(), ResultJson.decimal(fit.lossOn(test.data())), test.weights() != null);
    }

    Object json() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("rows", rows);
        json.put("loss", loss);
        return new Json.OneLine(json);
    }

    /** Totals over different numbers of rows cannot be compared, so the means follow. */
    String text(Training training) {
        Training.Options options = training.options();
        String score = Verdict.score(options.loss(), weighted ? options.weights() : null, loss, rows);
        String line = "Held out: " + Character.toLowerCase(score.charAt(0)) + score.substring(1);
        boolean comparable = weighted == (options.weights() != null);
        if (Verdict.countsErrors(options) || options.loss().kind() == Loss.Kind.MAX || !comparable) {
            return line + "\n";
        }
        return line + " That is " + mean(loss, rows) + " a row, against "
                + mean(training.loss(), training.data().rows()) + " in training.\n";
    }

    private static String mean(BigDecimal total, int rows) {
        return Numbers.significant(total.divide(BigDecimal.valueOf(rows), MathContext.DECIMAL64), MEAN_DIGITS);
    }
}
