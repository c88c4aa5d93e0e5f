package dev.stepnet.method.stepwise;

import dev.stepnet.exact.Fractions;
import dev.stepnet.lp.Vectors;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A table made ready for {@link Stepwise}: its inputs sorted, and every column standardised under the weights. It is
 * immutable, and serves any number of searches and threads. Each may use any of the problem's inputs, and any of its
 * columns in the laws.
 */
public final class SortedColumns {
    private static final MathContext DIGITS = new MathContext(12, RoundingMode.HALF_EVEN);

    /** Only a row of little or no weight can lie further from the mean, and its products must stay finite. */
    private static final double FARTHEST = 1e12;

    /** A column less its mean, over its standard deviation, which is 0 for a constant. Both are of the scaled values. */
    private record Spread(IntegerColumn column, double mean, double deviation, double[] values) {}

    /** A column's mean and standard deviation in the data's units. */
    private record Scale(double mean, double deviation) {}

    private final Map<Integer, Scale> scales = new ConcurrentHashMap<>();
    private final IntegerTable table;
    private final double meanWeight;
    private final double[] weights;
    private final Map<Integer, Spread> spreads = new HashMap<>();
    private final Map<Integer, SortedDirection> directions = new HashMap<>();

    public SortedColumns(Problem problem, Meter meter) {
        table = problem.table();
        weights = new double[table.rows()];
        Arrays.setAll(weights, table.weights()::scaled);
        meanWeight = Math.max(Double.MIN_NORMAL, Vectors.norm(weights) / weights.length);
        Vectors.scale(weights, 1 / meanWeight);
        for (IntegerColumn input : table.inputs()) {
            directions.put(input.index(), SortedDirection.of(input, meter));
        }
        Stream.of(table.inputs(), table.regressors(), List.of(table.target().centred()))
                .flatMap(List::stream)
                .forEach(column -> spreads.computeIfAbsent(column.index(), index -> spread(column, meter)));
    }

    private Spread spread(IntegerColumn column, Meter meter) {
        meter.spend(15L * rows());
        double[] values = new double[rows()];
        Arrays.setAll(values, column::scaled);
        double mean = Vectors.dot(values, weights) / rows();
        double squares = 0;
        for (int row = 0; row < values.length; row++) {
            values[row] -= mean;
            squares += weights[row] * values[row] * values[row];
        }
        double deviation = Math.sqrt(squares / rows());
        boolean varies = deviation > 1e-13 * Math.abs(mean) + 1e-140;
        Arrays.setAll(values, row -> varies ? Math.max(-FARTHEST, Math.min(FARTHEST, values[row] / deviation)) : 0);
        return new Spread(column, mean, varies ? deviation : 0, values);
    }

    /** The names that a network's weights refer to by index. */
    public List<String> names() {
        return table.names();
    }

    int rows() {
        return weights.length;
    }

    /** The rows' weights, with a mean of 1. */
    double[] weights() {
        return weights;
    }

    /** What a weight of 1 here is in the data. */
    BigFraction weightUnit() {
        return table.weights().scaledUnit().multiply(BigFraction.from(meanWeight));
    }

    /** How often a row occurred. */
    int count(int row) {
        return table.count(row);
    }

    boolean isPositive(int row) {
        return table.isPositive(row);
    }

    /** The targets in the data's units. */
    double[] targets() {
        double unit = table.target().scaledUnit().doubleValue();
        double[] targets = new double[rows()];
        Arrays.setAll(targets, row -> table.target().scaled(row) * unit);
        return targets;
    }

    SortedDirection direction(String input) {
        return Objects.requireNonNull(directions.get(names().indexOf(input)), input);
    }

    private Spread spread(int index) {
        return Objects.requireNonNull(spreads.get(index));
    }

    IntegerColumn column(int index) {
        return spread(index).column;
    }

    /** The target has the index {@link IntegerTable#UNREAD}. */
    double[] standardised(int index) {
        return spread(index).values;
    }

    BigFraction mean(int index) {
        IntegerColumn column = column(index);
        return column.offset().add(column.scaledUnit().multiply(BigFraction.from(spread(index).mean)));
    }

    BigFraction deviation(int index) {
        return column(index).scaledUnit().multiply(BigFraction.from(spread(index).deviation));
    }

    /** Adds a multiple of a column of other rows, standardised as it is here. */
    void addStandardised(double[] into, double weight, int index, IntFunction<double[]> columns) {
        Scale scale = scales.computeIfAbsent(
                index, key -> new Scale(mean(key).doubleValue(), deviation(key).doubleValue()));
        double[] values = columns.apply(index);
        double factor = scale.deviation == 0 ? 0 : weight / scale.deviation;
        for (int row = 0; row < into.length; row++) {
            into[row] += factor * (values[row] - scale.mean);
        }
    }

    /** A weight on a standardised column, as one on the column itself. */
    BigFraction perUnit(int index, double weight) {
        return spread(index).deviation == 0
                ? BigFraction.ZERO
                : BigFraction.from(weight).divide(deviation(index));
    }

    /** A decimal with about the digits that a search in doubles gets right. */
    static BigFraction shortened(BigFraction value) {
        return Fractions.of(Fractions.round(value, DIGITS));
    }
}
