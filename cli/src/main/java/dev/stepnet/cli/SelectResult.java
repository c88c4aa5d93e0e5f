package dev.stepnet.cli;

import dev.stepnet.Candidate;
import dev.stepnet.Selection;
import dev.stepnet.StopReason;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.CodedTable;
import dev.stepnet.io.Model;
import dev.stepnet.io.model.FitRecorder;
import dev.stepnet.io.model.MeasuresJson;
import dev.stepnet.io.prose.Grid;
import dev.stepnet.io.prose.MeasureText;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.prose.Verdict;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import dev.stepnet.loss.Loss;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.select.Measures;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What {@code select} prints. */
record SelectResult(Selection selection, CodedTable table, SelectOptions how) {
    private static final int DIGITS_OF_A_DOUBLE = 17;

    static String name(Candidate candidate) {
        return candidate.penalty().isPresent()
                ? "penalty " + Numbers.text(penalty(candidate))
                : "width " + candidate.width()
                        + candidate.maxInputs().stream()
                                .mapToObj(limit -> " with --max-inputs " + limit)
                                .findAny()
                                .orElse("");
    }

    private static BigDecimal penalty(Candidate candidate) {
        return Fractions.shortestDecimal(candidate.penalty().orElseThrow());
    }

    private boolean isPenalised() {
        return selection.chosen().penalty().isPresent();
    }

    /** Without cross-validation, only the training rows can be measured. */
    private List<Measures.Line> inTraining() {
        return Measures.of(
                        selection.chosen().fit().network(),
                        selection.chosen().fit().loss(),
                        table.data(),
                        table.data())
                .lines();
    }

    private static Object json(List<Measures.Line> measures) {
        return MeasuresJson.inOneLine(measures, value -> value);
    }

    Map<String, Object> json(FitResult chosen, BigDecimal seconds) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("chosen", selection.chosen().width());
        if (isPenalised()) {
            json.put("chosen_penalty", penalty(selection.chosen()));
        }
        selection.chosen().maxInputs().ifPresent(limit -> json.put("chosen_max_inputs", limit));
        json.put("status", selection.stoppedBy().isEmpty() ? "optimal" : "stopped");
        selection.stoppedBy().ifPresent(reason -> json.put("stopped_by", FitRecorder.key(reason)));
        json.put("by", how.crossValidates() ? "cv" : "bic");
        if (how.crossValidates()) {
            json.put("folds", how.foldCount());
            json.put("time_order", how.timeOrder);
            json.put("seed", how.timeOrder ? Json.NULL : how.seedNumber());
            json.put("held_out_rows", selection.heldOutRows());
        }
        if (!how.crossValidates()) {
            json.put("training_measures", json(inTraining()));
        } else if (selection.chosen().heldOutLoss().isPresent()) {
            json.put("measures", json(selection.chosen().heldOutMeasures()));
        }
        if (chosen.test() != null) {
            json.put("test", chosen.test().json());
        }
        json.put("seconds", seconds);
        json.put("path", selection.path().stream().map(this::step).toList());
        return json;
    }

    private Map<String, Object> step(Candidate candidate) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("width", candidate.width());
        candidate.maxInputs().ifPresent(limit -> json.put("max_inputs", limit));
        json.put("size", candidate.fit().network().size());
        if (!isPenalised()) {
            double bic = candidate.bic().orElse(Double.NaN);
            json.put("parameters", candidate.parameters());
            json.put("bic", Double.isFinite(bic) ? Fractions.shortestDecimal(bic) : Json.NULL);
        }
        if (how.crossValidates()) {
            json.put(
                    "held_out_loss",
                    candidate.heldOutLoss().<Object>map(FitRecorder::decimal).orElse(Json.NULL));
        }
        BigDecimal seconds = BigDecimal.valueOf(candidate.fit().elapsed().toMillis(), 3);
        json.putAll(new FitResult(candidate.fit(), Model.of(candidate.fit(), table), null).json(seconds));
        return json;
    }

    private String objectiveName() {
        if (isPenalised()) {
            return "loss + penalty";
        }
        return selection.chosen().fit().options().containsKey("ridge") ? "loss + ridge" : "loss";
    }

    String text(FitResult chosen) {
        Grid<Candidate> grid = new Grid<>(selection.path());
        if (isPenalised()) {
            grid.numbers("penalty", DIGITS_OF_A_DOUBLE, SelectResult::penalty);
        }
        grid.right("width", candidate -> Integer.toString(candidate.width()));
        if (how.mostInputs() > 0) {
            grid.right(
                    "inputs",
                    candidate -> Integer.toString(candidate.maxInputs().orElse(0)));
        }
        grid.numbers(
                objectiveName(),
                Verdict.LOSS_DIGITS,
                candidate -> FitRecorder.decimal(candidate.fit().exactObjective()));
        grid.left("status", candidate -> candidate.fit().isOptimal() ? "optimal" : "stopped");
        if (!isPenalised()) {
            grid.right("parameters", candidate -> Integer.toString(candidate.parameters()));
            grid.right("BIC", SelectResult::bic);
        }
        if (how.crossValidates()) {
            grid.numbers(
                    "held-out loss",
                    Verdict.LOSS_DIGITS,
                    candidate -> candidate.heldOutLoss().map(FitRecorder::decimal),
                    "unfinished");
        }
        grid.left("", candidate -> candidate.equals(selection.chosen()) ? "<- chosen" : "");
        return String.join("\n", grid.lines()) + "\n\nChose " + name(selection.chosen()) + reason() + ".\n"
                + (how.crossValidates() || chosen.test() != null
                        ? ""
                        : "\n"
                                + String.join(
                                        "\n",
                                        MeasureText.lines(
                                                "in training",
                                                inTraining(),
                                                chosen.fit().network().labels()))
                                + "\n");
    }

    /** The last line of a stopped selection. The chosen fit's own status says nothing of its rivals. */
    String verdict() {
        return selection
                .stoppedBy()
                .map(reason -> "The selection stopped " + Verdict.cause(FitRecorder.key(reason))
                        + ", and is not proven: " + Words.list(gaps()) + ", so the choice might change.\n")
                .orElse("");
    }

    private List<String> gaps() {
        List<Candidate> path = selection.path();
        long unproven =
                path.stream().filter(candidate -> !candidate.fit().isOptimal()).count();
        int untried = isPenalised() ? 0 : how.width() * Math.max(1, mostInputs()) + 1 - path.size();
        List<String> gaps = new ArrayList<>();
        if (unproven > 0) {
            gaps.add(unproven + " of " + Words.count(path.size(), "fit") + (unproven == 1 ? " has" : " have")
                    + " no proof");
        }
        if (untried > 0) {
            gaps.add(Words.count(untried, how.mostInputs() > 0 ? "candidate" : "width")
                    + (untried == 1 ? " was" : " were") + " not tried");
        }
        return gaps.isEmpty() ? List.of("not every fit was made and proved") : gaps;
    }

    private static ModelClass classOf(Candidate candidate) {
        return ModelClass.of(candidate.fit().options());
    }

    private int inputCount() {
        return classOf(selection.chosen()).inputs().size();
    }

    private int mostInputs() {
        return Math.min(how.mostInputs(), inputCount());
    }

    private static String bic(Candidate candidate) {
        if (candidate.bic().isEmpty()) {
            return "too few rows";
        }
        double bic = candidate.bic().getAsDouble();
        return Double.isFinite(bic)
                ? new BigDecimal(bic).setScale(2, RoundingMode.HALF_EVEN).toPlainString()
                : "perfect fit";
    }

    private String reason() {
        Candidate chosen = selection.chosen();
        if (how.crossValidates()) {
            return chosen.heldOutLoss().isEmpty()
                    ? " as the simplest, since no cross-validation was finished"
                    : " by the least loss on " + Words.count(selection.heldOutRows(), "held-out row") + ", in "
                            + how.foldCount()
                            + (how.timeOrder ? " folds in time order" : " folds with seed " + how.seedNumber());
        }
        if (chosen.bic().isEmpty()) {
            return " as the simplest, since BIC needs more rows than parameters";
        }
        return " by the least BIC. Its parameters are the breaks or walls"
                + (chosen.fit().loss().needsLabels() || chosen.fit().loss().equals(Loss.poisson())
                        ? " and the laws' coefficients"
                        : ", the laws' coefficients, and the noise's scale")
                + (selection.path().stream()
                                .anyMatch(candidate -> classOf(candidate).isSparse())
                        ? ". It also charges for the choice of columns"
                        : "");
    }

    /** The best candidate may lie beyond those that were tried. A stop has advice of its own, unless it was asked for. */
    Optional<String> edgeAdvice() {
        List<Candidate> path = selection.path();
        Candidate chosen = selection.chosen();
        if (path.size() == 1
                || chosen.fit().exactObjective().signum() == 0
                || selection
                        .stoppedBy()
                        .filter(reason -> reason != StopReason.GAP)
                        .isPresent()) {
            return Optional.empty();
        }
        if (!isPenalised()) {
            if (chosen.maxInputs().orElse(-1) == mostInputs() && mostInputs() < inputCount()) {
                return Optional.of(
                        "The most inputs tried were chosen; raise --inputs-up-to to see whether more do better still.");
            }
            return chosen.width() == how.width()
                    ? Optional.of(
                            "The greatest width tried was chosen; raise --up-to to see whether more do better still.")
                    : Optional.empty();
        }
        if (how.listsPenalties() && path.stream().allMatch(candidate -> candidate.width() == 0)) {
            return Optional.of("Every penalty tried leaves a constant; try lesser ones, or --penalty auto.");
        }
        if (chosen.equals(path.get(0)) && chosen.width() > 0) {
            return Optional.of("The greatest penalty tried was chosen; a greater one might do better still.");
        }
        return chosen.equals(path.get(path.size() - 1))
                ? Optional.of("The least penalty tried was chosen; a lesser one might do better still.")
                : Optional.empty();
    }
}
