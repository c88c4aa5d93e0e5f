package dev.stepnet;

import static dev.stepnet.Checks.require;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.select.Rows;
import dev.stepnet.train.Request;
import java.util.List;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The class of networks and the loss that a trainer was asked for. Null columns or a null loss depend on the data. */
record Specification(
        @Nullable List<String> inputs,
        @Nullable List<String> regressors,
        List<Integer> widths,
        boolean shortcut,
        boolean hasBase,
        @Nullable Loss loss,
        @Nullable BigFraction penalty,
        int minRows) {

    /** Fills in the defaults, and refuses what does not suit the data. */
    Request request(Dataset data, double gap, int threads) {
        List<String> read = inputs == null ? List.copyOf(data.columns().keySet()) : inputs;
        List<String> inLaws = regressors != null ? regressors : shortcut ? read : List.of();
        requireColumns(data, read);
        requireColumns(data, inLaws);
        require(minRows <= data.rows(), "a region cannot have " + minRows + " rows: the data have " + data.rows());
        require(
                penalty == null || (inLaws.isEmpty() && minRows == 1 && hasBase),
                "a penalty cannot be combined with shortcuts, a least number of rows, or a base fixed at zero");
        Loss used = lossFor(data);
        List<String> labels = data.labels().isEmpty() && used.needsLabels() ? List.of("0", "1") : data.labels();
        return new Request(read, inLaws, widths, hasBase, used, labels, minRows, gap, threads, false);
    }

    private static void requireColumns(Dataset data, List<String> names) {
        require(Set.copyOf(names).size() == names.size(), "a column is named twice in " + names);
        names.forEach(name -> require(data.columns().containsKey(name), "the data have no column '" + name + "'"));
    }

    private Loss lossFor(Dataset data) {
        boolean binary = Rows.hasBinaryTarget(data);
        Loss usualForLabels = penalty == null ? Loss.zeroOne() : Loss.logistic();
        Loss used = loss != null ? loss : binary ? usualForLabels : Loss.squared();
        require(
                penalty == null || used.kind() == Loss.Kind.SQUARED || used.kind() == Loss.Kind.LOGISTIC,
                "a penalty needs squared or logistic loss, not " + used);
        require(binary || !used.needsLabels(), used + " loss needs a target of two labels, or of 0 and 1");
        require(
                data.labels().isEmpty() || used.needsLabels() || used.kind() == Loss.Kind.CUSTOM,
                used + " loss needs a target of numbers, not labels");
        return used;
    }
}
