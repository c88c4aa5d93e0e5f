package dev.stepnet.report;

import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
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
        @Nullable Scores scores) {
    static Subject of(SavedModel model, @Nullable HeldOutTable table) {
        Network network = model.network();

        Evaluator evaluator = new Evaluator(network);
        RegionIndex regions = new RegionIndex(model);
        Scores scores = table == null ? null : new Scores(table, network, evaluator, regions);
        return new Subject(model, targetName(model, table), Variable.of(model), evaluator, regions, scores);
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

    /** The window for the target: that of the rows, widened towards what the model predicts away from them. */
    Extent heights(Stream<BigDecimal> predictions) {
        Scores rows = scores;
        Extent predicted = Extent.of(predictions);
        return rows == null
                ? predicted
                : Extent.of(Stream.concat(rows.each(rows::shown), rows.each(rows::prediction)))
                        .towards(predicted);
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
