package dev.stepnet.report;

import dev.stepnet.data.Column;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.network.Network;
import dev.stepnet.report.shape.Circuit;
import dev.stepnet.report.shape.FirstLayer;
import dev.stepnet.report.shape.Form;
import java.math.BigDecimal;
import java.util.Arrays;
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
    private final LoadedTable table;
    private final List<Column> inputs;
    private final @Nullable Column weights;
    private final BigDecimal[] predictions;
    private final int[] regions;
    private final Map<Integer, Form> laws = new HashMap<>();
    private final Map<Integer, Integer> counts = new HashMap<>();

    Scores(LoadedTable table, Network network, FirstLayer first, Circuit circuit, RegionIndex known) {
        this.table = table;
        this.inputs = network.inputs().stream()
                .map(name -> Objects.requireNonNull(table.data().columns().get(name)))
                .toList();
        this.weights = table.data().weights().orElse(null);
        this.predictions = new BigDecimal[table.data().rows()];
        this.regions = new int[predictions.length];
        BigDecimal[] values = new BigDecimal[inputs.size()];
        for (int row = 0; row < predictions.length; row++) {
            Arrays.setAll(values, inputs(row));
            Circuit.Region region = circuit.region(first.firing(values));
            regions[row] = known.index(region.pattern());
            laws.putIfAbsent(regions[row], region.law());
            counts.merge(regions[row], 1, Integer::sum);
            predictions[row] = network.labels().isEmpty()
                    ? region.law().value(i -> values[i])
                    : BigDecimal.valueOf(region.law().isPositive(i -> values[i]) ? 1 : 0);
        }
    }

    int rows() {
        return predictions.length;
    }

    /** One value for each row. */
    Stream<BigDecimal> each(IntFunction<BigDecimal> value) {
        return IntStream.range(0, rows()).mapToObj(value);
    }

    private IntFunction<BigDecimal> inputs(int row) {
        return input -> inputs.get(input).get(row);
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
    Form law(int region) {
        return Objects.requireNonNull(laws.get(region));
    }
}
