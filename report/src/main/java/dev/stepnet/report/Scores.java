package dev.stepnet.report;

import dev.stepnet.data.Column;
import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.io.coding.HeldOutTable;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Evaluator;
import dev.stepnet.network.Network;
import dev.stepnet.report.shape.Quotient;
import dev.stepnet.select.Measures;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a table, each with its exact region and prediction. Labels are 0 and 1. */
final class Scores {
    private final HeldOutTable table;
    private final List<Column> inputs;
    private final @Nullable Column weights;
    private final BigDecimal[] predictions;
    private final BigDecimal[] outputs;
    private final double[] shares;
    private final int[] regions;
    private final Map<Integer, IntegerAffine> laws = new HashMap<>();
    private final Map<Integer, Integer> counts = new HashMap<>();

    Scores(HeldOutTable table, SavedModel model, Evaluator evaluator, RegionIndex known) {
        Network network = model.network();
        this.table = table;
        this.inputs = network.inputs().stream()
                .map(name -> Objects.requireNonNull(table.inputs().get(name)))
                .toList();
        this.weights = table.hasTarget() ? table.data().weights().orElse(null) : null;
        this.predictions = new BigDecimal[table.rows()];
        this.outputs = new BigDecimal[predictions.length];
        this.shares = shares(weights, predictions.length);
        this.regions = new int[predictions.length];
        BigDecimal[] values = new BigDecimal[inputs.size()];
        for (int row = 0; row < predictions.length; row++) {
            Arrays.setAll(values, inputs(row));
            BitSet region = evaluator.region(Arrays.asList(values));
            IntegerAffine law = evaluator.law(region);
            regions[row] = known.index(region);
            laws.putIfAbsent(regions[row], law);
            counts.merge(regions[row], table.count(row), Integer::sum);
            outputs[row] = Quotient.of(law, i -> values[i]);
            predictions[row] = network.labels().isEmpty()
                    ? OutputAxis.prediction(outputs[row], model.givesLogMeans())
                    : BigDecimal.valueOf(outputs[row].signum() > 0 ? 1 : 0);
        }
    }

    private static double[] shares(@Nullable Column weights, int rows) {
        IntFunction<BigDecimal> weight = row -> weights == null ? BigDecimal.ONE : weights.get(row);
        BigDecimal total = IntStream.range(0, rows).mapToObj(weight).reduce(BigDecimal.ZERO, BigDecimal::add);
        return IntStream.range(0, rows)
                .mapToDouble(row -> weights == null
                        ? 1.0 / rows
                        : weight.apply(row).divide(total, MathContext.DECIMAL64).doubleValue())
                .toArray();
    }

    int rows() {
        return predictions.length;
    }

    /** How often a row occurred. */
    int count(int row) {
        return table.count(row);
    }

    int totalCount() {
        return table.totalCount();
    }

    /** One value for each row. */
    Stream<BigDecimal> each(IntFunction<BigDecimal> value) {
        return IntStream.range(0, rows()).mapToObj(value);
    }

    private IntFunction<BigDecimal> inputs(int row) {
        return input -> inputs.get(input).get(row);
    }

    BigDecimal value(int row, int input) {
        return inputs.get(input).get(row);
    }

    List<BigDecimal> values(int row) {
        return inputs.stream().map(input -> input.get(row)).toList();
    }

    /** The network's output, which is the score behind a label, and the logarithm of a mean count. */
    BigDecimal output(int row) {
        return outputs[row];
    }

    /** A row's part of all the weight. */
    double share(int row) {
        return shares[row];
    }

    /** Those of a table with a target, without the weights that only balance the labels. */
    double[] unbalancedShares() {
        return shares(table.data().unbalanced().weights().orElse(null), rows());
    }

    /** For a classifier, on a table with a target. The constant model is the best one for these very rows. */
    Measures measures(Network network) {
        return Measures.of(network, Loss.zeroOne(), table.data(), table.data());
    }

    IntFunction<BigDecimal> column(Variable variable) {
        return row -> variable.value(inputs(row));
    }

    boolean hasTarget() {
        return table.hasTarget();
    }

    BigDecimal target(int row) {
        return table.data().target().get(row);
    }

    BigDecimal prediction(int row) {
        return predictions[row];
    }

    /** The target or, in a table without one, the prediction. */
    BigDecimal shown(int row) {
        return hasTarget() ? target(row) : prediction(row);
    }

    @Nullable
    String weightName() {
        return table.weights();
    }

    /** The column by which rows differ in {@link #weight}, or the two such. */
    @Nullable
    String sizeName() {
        return table.counts() == null || table.weights() == null
                ? (table.counts() == null ? table.weights() : table.counts())
                : table.weights() + " times " + table.counts();
    }

    BigDecimal weight(int row) {
        return weights == null ? BigDecimal.ONE : weights.get(row);
    }

    /** An index into {@link RegionIndex}. */
    int region(int row) {
        return regions[row];
    }

    int rowsIn(int region) {
        return counts.getOrDefault(region, 0);
    }

    /** The law of a listed region that holds a row. */
    IntegerAffine law(int region) {
        return Objects.requireNonNull(laws.get(region));
    }
}
