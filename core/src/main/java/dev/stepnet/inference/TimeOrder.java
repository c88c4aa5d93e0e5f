package dev.stepnet.inference;

import dev.stepnet.data.Dataset;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Prepares a table whose rows' order matters. */
public final class TimeOrder {
    private TimeOrder() {}

    /** The rows by the one input, and as they came where it ties. The usual order, by target, would correlate those. */
    public static Problem of(Dataset data, ModelClass modelClass) {
        IntegerTable bare = Problem.withoutColumns(data, modelClass).table();
        List<IntegerColumn> columns = IntStream.range(0, bare.names().size())
                .mapToObj(j -> IntegerColumn.of(
                        j,
                        Objects.requireNonNull(data.columns().get(bare.names().get(j)))))
                .toList();
        int[] order = Sorting.order(data.rows(), columns.get(0).values()::compare, Meter.unlimited());
        Function<List<String>, List<IntegerColumn>> sorted = names -> names.stream()
                .map(name ->
                        columns.get(bare.names().indexOf(name)).select(order).centred())
                .toList();
        IntegerTable table = new IntegerTable(
                bare.names(),
                sorted.apply(modelClass.inputs()),
                sorted.apply(modelClass.lawColumns()),
                bare.target().select(order),
                bare.weights().select(order),
                bare.counts().select(order));
        return new Problem(table, modelClass, modelClass.labels(data));
    }
}
