package dev.stepnet.cli;

import dev.stepnet.Candidate;
import dev.stepnet.Selection;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.prose.Grid;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.select.SeriesNoise;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code select} prints when it chooses a break cost.
 *
 * @param command the {@code fit} command of the chosen class
 */
record BreaksResult(Selection selection, FitResult chosen, String command) {
    private static final MathContext ESTIMATE = new MathContext(3);
    private static final int DIGITS_OF_A_DOUBLE = 17;

    private SeriesNoise.Summary noise() {
        return selection.noise().orElseThrow();
    }

    private static BigDecimal estimate(double value) {
        return new BigDecimal(Math.min(Double.MAX_VALUE, value), ESTIMATE).stripTrailingZeros();
    }

    private static BigDecimal cost(Candidate candidate) {
        return Fractions.shortestDecimal(candidate.breakCost().orElseThrow());
    }

    private static BigDecimal loss(Candidate candidate) {
        return FitRecorder.decimal(candidate
                .fit()
                .exactObjective()
                .subtract(Fractions.of(cost(candidate)).multiply(candidate.width())));
    }

    private static BigDecimal criterion(Candidate candidate) {
        return new BigDecimal(candidate.bic().orElseThrow()).setScale(2, RoundingMode.HALF_EVEN);
    }

    private static String pieces(Candidate candidate) {
        return ModelClass.of(candidate.fit().options()).regressors().isEmpty() ? "constant" : "linear";
    }

    private static String status(Candidate candidate) {
        return candidate.fit().isOptimal() ? "optimal" : "stopped";
    }

    /** The chosen fit's own keys, and the rest under {@code selection}. */
    Map<String, Object> json(BigDecimal seconds) {
        Map<String, Object> json = new LinkedHashMap<>(chosen.json(seconds));
        json.put("chosen", selection.chosen().width());
        json.put("size", chosen.fit().network().size());
        json.put("command", command);
        Map<String, Object> choice = new LinkedHashMap<>();
        choice.put("status", selection.stoppedBy().isEmpty() ? "finished" : "stopped");
        selection.stoppedBy().ifPresent(reason -> choice.put("stopped_by", FitRecorder.key(reason)));
        choice.put("by", "modified_bic");
        choice.put("family", pieces(selection.chosen()));
        choice.put("dispersion", estimate(noise().level().dispersion()));
        choice.put("correlation", estimate(noise().level().correlation()));
        choice.put("outliers", noise().outliers());
        choice.put("path", selection.path().stream().map(this::json).toList());
        json.put("selection", choice);
        return json;
    }

    private Object json(Candidate candidate) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("family", pieces(candidate));
        json.put("break_cost", cost(candidate));
        json.put("width", candidate.width());
        json.put("size", candidate.fit().network().size());
        json.put("loss_without_penalty", loss(candidate));
        json.put("status", status(candidate));
        json.put("modified_bic", criterion(candidate));
        json.put("chosen", candidate.equals(selection.chosen()));
        return new Json.OneLine(json);
    }

    String text() {
        Grid<Candidate> grid = new Grid<>(selection.path());
        grid.left("pieces", BreaksResult::pieces);
        grid.numbers("break cost", DIGITS_OF_A_DOUBLE, BreaksResult::cost);
        grid.right("breaks", candidate -> Integer.toString(candidate.width()));
        grid.numbers("loss", Verdict.LOSS_DIGITS, BreaksResult::loss);
        grid.left("status", BreaksResult::status);
        grid.right("modified BIC", candidate -> criterion(candidate).toPlainString());
        grid.left("", candidate -> candidate.equals(selection.chosen()) ? "<- chosen" : "");
        return String.join("\n", grid.lines()) + "\n\nChose "
                + Words.count(selection.chosen().width(), "break")
                + " by the least modified BIC, which measures the loss in units of "
                + Numbers.text(estimate(noise().level().dispersion())) + " for the noise.\n" + explanation() + "\n"
                + chosen.text() + "This command fits the same class:\n\n  " + command + "\n"
                + selection
                        .stoppedBy()
                        .map(reason -> "\nThe selection stopped " + Verdict.cause(FitRecorder.key(reason))
                                + ", so the choice might change.\n")
                        .orElse("");
    }

    private String explanation() {
        double correlation = noise().level().correlation();
        return (correlation > 0
                        ? "That allows for a correlation of " + Numbers.significant(estimate(correlation), 2)
                                + " between neighbouring rows.\n"
                        : "")
                + (noise().outliers() > 0 && chosen.fit().loss().equals(Loss.absolute())
                        ? outliers() + ", so the loss is absolute: each piece follows its median.\n"
                        : "");
    }

    private String outliers() {
        return "The series has " + Words.count(noise().outliers(), "outlier");
    }

    /** A warning where the loss that was asked for can be drawn to outliers. */
    Optional<String> advice() {
        return noise().outliers() > 0 && chosen.fit().loss().equals(Loss.squared())
                ? Optional.of(outliers() + ", which squared loss may set apart by breaks. --loss absolute does not.")
                : Optional.empty();
    }
}
