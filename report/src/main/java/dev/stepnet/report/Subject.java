package dev.stepnet.report;

import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.prose.Scorecard;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a report is about: a model, ready to be evaluated, and the rows that came with it. */
record Subject(
        SavedModel model,
        String target,
        List<Variable> variables,

        Evaluator evaluator,
        RegionIndex regions,
        @Nullable Scorecard scorecard,
        @Nullable Scores scores) {
    static Subject of(SavedModel model, @Nullable HeldOutTable table) {
        Network network = model.network();

        Evaluator evaluator = new Evaluator(network);
        RegionIndex regions = new RegionIndex(model);
        Scores scores = table == null ? null : new Scores(table, model, evaluator, regions);
        return new Subject(
                model,
                targetName(model, table),
                Variable.of(model),
                evaluator,
                regions,
                Scorecard.of(model).orElse(null),
                scores);
    }

    private static String targetName(SavedModel model, @Nullable HeldOutTable table) {
        TrainingRecord training = model.training();
        if (training != null) {
            return training.options().target();
        }
        if (table != null && table.target() != null) {
            return table.target();
        }
        return model.network().labels().isEmpty() ? "output" : "label";
    }

    Network network() {
        return model.network();
    }

    boolean isClassifier() {
        return !network().labels().isEmpty();
    }

    boolean listsRegions() {
        return scorecard == null || scorecard.goesWith(regions.table());
    }

    boolean isBalanced() {
        TrainingRecord training = model.training();
        return training != null && training.options().preparation().balances();
    }

    /** Whether the rows tell by how much the output is off. */
    boolean hasResiduals() {
        return scores != null && scores.hasTarget() && (!isClassifier() || model.givesProbabilities());
    }

    /** The table's column behind an input. */
    String column(int input) {
        return model.codings().ofInput(network().inputs().get(input)).column();
    }

    List<String> columnsRead() {
        return model.columnsReadBy(Stream.concat(firstLayer().stream(), outputLayer().stream()));
    }

    /** The input that says whether a column of numbers or dates is missing, or -1. */
    int missingIndicator(String column) {
        String name = Coding.Fill.indicator(column);
        return model.codings().missingIndicator(name).isPresent()
                ? network().inputs().indexOf(name)
                : -1;
    }

    /** The rows that such an input marks. */
    long rowsMissing(String column) {
        int input = missingIndicator(column);
        Scores rows = scores;
        return rows == null || input < 0
                ? 0
                : rows.each(row -> rows.value(row, input))
                        .filter(value -> value.signum() != 0)
                        .count();
    }

    /** The window for the target: that of the rows, widened towards what the model predicts away from them. */
    Extent heights(Stream<BigDecimal> outputs) {
        Scores rows = scores;
        Extent predicted = Extent.of(outputs.map(this::prediction));
        return rows == null
                ? predicted
                : Extent.of(Stream.concat(rows.each(rows::shown), rows.each(rows::prediction)))
                        .towards(predicted);
    }

    /** What a regression predicts at an output. */
    BigDecimal prediction(BigDecimal output) {
        return OutputAxis.prediction(output, model.givesLogMeans());
    }

    OutputAxis outputsOn(Axis axis) {
        return new OutputAxis(axis, model.givesLogMeans());
    }

    List<Affine> firstLayer() {
        return network().layers().isEmpty() ? List.of() : network().layers().get(0);
    }

    List<Affine> outputLayer() {
        return Stream.concat(Stream.of(network().base()), network().terms().stream())
                .toList();
    }

    /** The variables that decide the region. */
    List<Variable> deciding() {
        return readBy(firstLayer());
    }

    /** The variables in the regions' laws. */
    List<Variable> regressors() {
        return readBy(outputLayer());
    }

    List<Variable> used() {
        return readBy(
                Stream.concat(firstLayer().stream(), outputLayer().stream()).toList());
    }

    private List<Variable> readBy(List<Affine> functions) {
        return variables.stream()
                .filter(variable -> variable.isReadBy(functions))
                .toList();
    }
}
