package dev.stepnet.cli;

import dev.stepnet.SizeScore;
import dev.stepnet.SizeSelection;
import dev.stepnet.StopReason;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.model.MeasuresJson;
import dev.stepnet.io.prose.Grid;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What {@code select} prints when it chooses by size.
 *
 * @param command the {@code fit} command of the chosen class
 */
record SizeResult(SizeSelection selection, FitResult chosen, SelectOptions how, String command) {
    private static final int LOSS_DIGITS = 4;

    /** The chosen fit's own keys, and the rest under {@code selection}. */
    Map<String, Object> json(BigDecimal seconds) {
        Map<String, Object> json = new LinkedHashMap<>(chosen.json(seconds));
        json.put("size", size());
        json.put("command", command);
        Map<String, Object> choice = new LinkedHashMap<>();
        choice.put("status", selection.stoppedBy().isEmpty() ? "finished" : "stopped");
        selection.stoppedBy().ifPresent(reason -> choice.put("stopped_by", FitRecorder.key(reason)));
        selection.chosen().ifPresent(score -> choice.put("family", score.family()));
        choice.put("folds", how.foldCount());
        choice.put("folds_fitted", selection.folds());
        choice.put("time_order", how.timeOrder);
        choice.put("seed", how.timeOrder ? Json.NULL : how.seedNumber());
        choice.put("held_out_rows", selection.heldOutRows());
        if (selection.chosen().isPresent()) {
            choice.put("measures", MeasuresJson.inOneLine(selection.heldOutMeasures(), value -> value));
        }
        choice.put("path", selection.path().stream().map(this::json).toList());
        json.put("selection", choice);
        return json;
    }

    private Object json(SizeScore score) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("family", score.family());
        json.put("size", score.size());
        json.put("held_out_loss", loss(score));
        json.put("chosen", isChosen(score));
        return new Json.OneLine(json);
    }

    private static BigDecimal loss(SizeScore score) {
        return new BigDecimal(score.heldOutLoss(), new MathContext(Verdict.LOSS_DIGITS)).stripTrailingZeros();
    }

    private boolean isChosen(SizeScore score) {
        return selection.chosen().equals(Optional.of(score));
    }

    private int size() {
        return selection.fit().network().size();
    }

    private boolean hasPair() {
        return selection.fit().network().layers().stream()
                .flatMap(List::stream)
                .anyMatch(neuron -> neuron.weights().size() > 1);
    }

    String text() {
        return selection
                        .chosen()
                        .map(this::choice)
                        .orElse("This model has no held-out score, and was not chosen by one.\n")
                + "\n" + chosen.text()
                + (selection.fit().isOptimal()
                        ? "This command fits the same class:"
                        : "This command searches the same class for longer:")
                + "\n\n  " + command + "\n"
                + selection
                        .stoppedBy()
                        .map(reason -> "\nThe selection stopped " + Verdict.cause(FitRecorder.key(reason))
                                + " before its planned work was done, so another run may choose differently.\n")
                        .orElse("");
    }

    private String choice(SizeScore best) {
        List<SizeScore> path = selection.path();
        Function<SizeScore, BigDecimal> rounded =
                score -> Numbers.rounded(loss(score), LOSS_DIGITS, RoundingMode.HALF_EVEN);
        Function<BigDecimal, String> format =
                Numbers.format(path.stream().map(rounded).toList());
        Grid<Integer> grid = new Grid<>(
                path.stream().map(SizeScore::size).distinct().sorted().toList());
        grid.right("size", Object::toString);
        for (String family : path.stream().map(SizeScore::family).distinct().toList()) {
            grid.right(
                    family + " ",
                    size -> path.stream()
                            .filter(score ->
                                    score.size() == size && score.family().equals(family))
                            .map(score -> format.apply(rounded.apply(score)) + (isChosen(score) ? "*" : " "))
                            .findAny()
                            .orElse("- "));
        }
        return "Held-out " + selection.fit().loss() + " loss on " + Words.count(selection.heldOutRows(), "row")
                + ", by size and family:\n\n"
                + String.join("\n", grid.lines()) + "\n\nChose " + Words.quote(best.family()) + " (*) after "
                + Words.count(selection.folds(), "fold")
                + (how.timeOrder ? " in time order" : " with seed " + how.seedNumber())
                + ". Fitted to all rows, it has " + Words.count(size(), "number")
                + (best.family().endsWith("pairs") && !hasPair() ? ", and needs no pair" : "") + ".\n";
    }

    /** What would help, if anything. */
    Optional<String> advice() {
        return selection
                .stoppedBy()
                .map(
                        reason -> reason == StopReason.INTERRUPTED
                                ? Stops.AGAIN
                                : "To go further, raise --time-limit (10m, or none). With none, a run repeats exactly however busy the machine is.");
    }
}
