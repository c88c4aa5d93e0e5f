package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.prose.Numbers;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import dev.stepnet.objective.LossFunction;
import dev.stepnet.problem.ModelClass;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Explains a model that tells no rows apart, where the cause lies in the options or the labels. */
final class ConstantFit {
    /** Up to this share of one label, a constant says more of the inputs than of the labels. */
    private static final BigDecimal BALANCED = new BigDecimal("0.6");

    private ConstantFit() {}

    /** Sentences with their line end, or nothing. {@code shape} is the widest that was tried. */
    static String explain(Fit fit, Dataset data, LayerOption shape) {
        ModelClass asked = ModelClass.of(fit.options());
        if (!shape.hasNeurons() && asked.regressors().isEmpty()) {
            return "";
        }
        Optional<String> rows = shape.hasNeurons() ? tooFewRows(asked, data) : Optional.empty();
        return rows.or(() -> unbalanced(fit, data)).map(text -> text + "\n").orElse("");
    }

    private static Optional<String> tooFewRows(ModelClass asked, Dataset data) {
        int least = asked.minRows();
        String start = "There are too few rows for any break: ";
        if (least == 1) {
            return Optional.empty();
        }
        if (2L * least > data.totalCount()) {
            return Optional.of(start + "two regions of at least " + least + " rows need " + 2L * least
                    + ", and the table has " + data.totalCount() + ". Lower --min-rows.");
        }
        return asked.inputs().size() == 1
                        && isTiedInTheMiddle(data, asked.inputs().get(0), least)
                ? Optional.of(start + "rows with equal inputs stay together, so no break leaves " + least
                        + " on each side. Lower --min-rows.")
                : Optional.empty();
    }

    private static boolean isTiedInTheMiddle(Dataset data, String input, int least) {
        Column column = Objects.requireNonNull(data.columns().get(input));
        Map<BigDecimal, Integer> sizes = new TreeMap<>();
        IntStream.range(0, data.rows()).forEach(row -> sizes.merge(column.get(row), data.count(row), Integer::sum));
        int left = 0;
        for (Iterator<Integer> next = sizes.values().iterator(); left < least; ) {
            left += next.next();
        }
        return data.totalCount() - left < least;
    }

    private static Optional<String> unbalanced(Fit fit, Dataset data) {
        Network network = fit.network();
        OptionalInt label = network.labels().isEmpty() ? OptionalInt.empty() : onlyLabel(network, data);
        if (label.isEmpty()) {
            return Optional.empty();
        }
        BigDecimal own = BigDecimal.ZERO;
        BigDecimal all = BigDecimal.ZERO;
        for (int row = 0; row < data.rows(); row++) {
            BigDecimal weight =
                    data.weights().isPresent() ? data.weights().get().get(row) : BigDecimal.ONE;
            all = all.add(weight);
            own = data.target().get(row).signum() == label.getAsInt() ? own.add(weight) : own;
        }
        if (own.compareTo(all.multiply(BALANCED)) <= 0 || own.compareTo(all) == 0) {
            return Optional.empty();
        }
        return Optional.of("The model gives every row the label "
                + Words.quote(network.labels().get(label.getAsInt())) + ". The labels are unbalanced: it has "
                + Numbers.percent(own.divide(all, MathContext.DECIMAL64)) + " of the "
                + (data.weightsOfOne().isPresent() ? "weight" : "rows") + ".\nTo find the rarer label, "
                + (LossFunction.of(fit.loss()).givesLogOdds()
                        ? "go by the probabilities of predict --scores"
                        : "try --loss logistic, which gives probabilities")
                + ", or weight the two labels equally with --balance.");
    }

    /** The label that all rows get, if there is one. */
    private static OptionalInt onlyLabel(Network network, Dataset data) {
        Evaluator evaluator = new Evaluator(network);
        List<Column> inputs = network.inputs().stream().map(data.columns()::get).toList();
        int[] labels = IntStream.range(0, data.rows())
                .map(row -> Math.max(
                        0,
                        evaluator
                                .output(inputs.stream()
                                        .map(input -> input.get(row))
                                        .toList())
                                .signum()))
                .distinct()
                .limit(2)
                .toArray();
        return labels.length == 1 ? OptionalInt.of(labels[0]) : OptionalInt.empty();
    }
}
