package dev.stepnet.table;

import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Integers;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The columns of one fit, as integers.
 *
 * @param names the columns that the network may read, which features refer to by index
 * @param weights what each row weighs in the loss, with all its occurrences
 */
public record IntegerTable(
        List<String> names,
        List<IntegerColumn> inputs,
        List<IntegerColumn> regressors,
        IntegerColumn target,
        IntegerColumn weights,
        RowCounts counts) {
    /** The index of a column that no network reads. */
    public static final int UNREAD = -1;

    /** A table whose rows occurred once each. */
    public IntegerTable(
            List<String> names,
            List<IntegerColumn> inputs,
            List<IntegerColumn> regressors,
            IntegerColumn target,
            IntegerColumn weights) {
        this(names, inputs, regressors, target, weights, RowCounts.ONCE);
    }

    /**
     * The table with its target and weights alone: enough to score a constant, and quick at any size.
     *
     * @param sums whether the loss adds the rows up; repeating a row does not change the largest loss
     */
    public static IntegerTable withoutColumns(
            Dataset data, List<String> inputs, List<String> regressors, boolean sums) {
        long[] ones = new long[data.rows()];
        Arrays.fill(ones, 1);
        return new IntegerTable(
                Stream.concat(inputs.stream(), regressors.stream()).distinct().toList(),
                List.of(),
                List.of(),
                IntegerColumn.of(UNREAD, data.target()),
                (sums ? data.weights() : data.weightsOfOne())
                        .map(column -> IntegerColumn.of(UNREAD, column))
                        .orElseGet(() -> IntegerColumn.of(UNREAD, Integers.of(ones), BigFraction.ONE)),
                RowCounts.of(data));
    }

    /**
     * Adds the columns, sorts the rows by all their values, and centres the columns. Rows that still tie are
     * identical, so nothing afterwards can depend on the order in which the rows came.
     */
    public IntegerTable canonical(Dataset data, List<String> inputNames, List<String> regressorNames, Meter meter) {
        List<IntegerColumn> keys = new ArrayList<>();
        for (String name : names) {
            keys.add(IntegerColumn.of(
                    keys.size(), Objects.requireNonNull(data.columns().get(name))));
            meter.spend(30L * rows());
        }
        IntegerColumn[] all =
                Stream.concat(keys.stream(), Stream.of(target, weights)).toArray(IntegerColumn[]::new);
        int[] order = Sorting.order(
                rows(),
                row -> (long) Math.floor(all[0].scaled(row) * (1L << (Sorting.KEY_BITS - 1))),
                (a, b) -> {
                    int sign = IntegerColumn.compareRows(all, a, b);
                    return sign != 0 ? sign : Integer.compare(count(a), count(b));
                },
                meter);
        keys.replaceAll(feature -> {
            meter.spend(10L * rows());
            return feature.select(order).centred();
        });
        return new IntegerTable(
                names,
                inputNames.stream().map(name -> keys.get(names.indexOf(name))).toList(),
                regressorNames.stream()
                        .map(name -> keys.get(names.indexOf(name)))
                        .toList(),
                target.select(order),
                weights.select(order),
                counts.select(order));
    }

    public int rows() {
        return target.values().size();
    }

    /** How often a row occurred. */
    public int count(int row) {
        return counts.of(row);
    }

    /** The size of a region that has every row. */
    public int totalCount() {
        return counts.total(rows());
    }

    /** For a target of labels, whether the row has the second. */
    public boolean isPositive(int row) {
        return target.values().signum(row) > 0;
    }

    /** The exact weight of all rows. */
    public BigFraction totalWeight() {
        return weights.unit().multiply(weights.values().sum());
    }
}
