package dev.stepnet.select;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.loss.Loss;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Orders, weighs and picks the rows of a data set. */
public final class Rows {
    private Rows() {}

    /** The rows by their values, so that a seeded draw from them does not depend on the order in which they came. */
    static int[] canonical(Dataset data) {
        List<Column> keys = new ArrayList<>(new TreeMap<>(data.columns()).values());
        keys.add(data.target());
        data.weights().ifPresent(keys::add);
        data.counts().ifPresent(keys::add);
        Comparator<Integer> order = (a, b) -> {
            int sign = 0;
            for (int k = 0; k < keys.size() && sign == 0; k++) {
                sign = keys.get(k).get(a).compareTo(keys.get(k).get(b));
            }
            return sign;
        };
        return IntStream.range(0, data.rows())
                .boxed()
                .sorted(order)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    static BigDecimal weight(Dataset data, int row) {
        return data.weights().map(weights -> weights.get(row)).orElse(BigDecimal.ONE);
    }

    public static BigFraction totalWeight(Dataset data) {
        return Fractions.of(IntStream.range(0, data.rows())
                .mapToObj(row -> weight(data, row))
                .reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    /** The rows that have a say in the loss. */
    public static IntStream weighty(Dataset data) {
        return IntStream.range(0, data.rows()).filter(row -> weight(data, row).signum() > 0);
    }

    /** What one occurrence of a row weighs, before any balancing. */
    static BigDecimal weightOfOne(Dataset data, int row) {
        return data.unbalanced().weightsOfOne().map(weights -> weights.get(row)).orElse(BigDecimal.ONE);
    }

    /** Some of the rows, in this order, as a table of their own: its fills and its balance owe nothing to the other rows. */
    static Dataset pick(Dataset data, int[] rows, Loss loss) {
        return pick(data, rows, data::count, loss);
    }

    /** The same for so many occurrences of each row. */
    static Dataset take(Dataset data, int[] taken, Loss loss) {
        return pick(data, present(taken), row -> taken[row], loss);
    }

    private static Dataset pick(Dataset data, int[] rows, IntUnaryOperator counts, Loss loss) {
        Dataset picked = pick(data.unbalanced(), rows, counts, loss, column -> part(column, rows));
        return data.isBalanced() ? picked.balanced() : picked;
    }

    /** Rows to score a fit of the training rows on. They take its fills, and keep their weights in the whole table. */
    static Dataset takeHeldOut(Dataset data, int[] taken, int[] training, Loss loss) {
        int[] rows = present(taken);
        return pick(
                data,
                rows,
                row -> taken[row],
                loss,
                column -> column.hasMissing()
                        ? part(column, rows).filledWith(column.median(row -> training[row]))
                        : column(rows, column::get));
    }

    /** The targets, weights and counts alone. */
    static Dataset takeTargets(Dataset data, int[] taken) {
        int[] rows = present(taken);
        return weighted(data, rows, row -> taken[row])
                .target(column(rows, data.target()::get))
                .build();
    }

    private static int[] present(int[] taken) {
        return IntStream.range(0, taken.length).filter(row -> taken[row] > 0).toArray();
    }

    private static Dataset.Builder weighted(Dataset data, int[] rows, IntUnaryOperator counts) {
        Dataset.Builder picked = Dataset.builder();
        data.weightsOfOne().ifPresent(weights -> picked.weights(column(rows, weights::get)));
        if (data.counts().isPresent()) {
            picked.counts(column(rows, row -> BigDecimal.valueOf(counts.applyAsInt(row))));
        }
        return picked;
    }

    private static Column part(Column column, int[] rows) {
        Column.Builder picked = Column.builder();
        for (int row : rows) {
            if (column.isMissing(row)) {
                picked.addMissing();
            } else {
                picked.add(column.get(row));
            }
        }
        return picked.build();
    }

    /** Labels become the numbers that the loss sees, since one of them may be absent. */
    private static Dataset pick(
            Dataset data, int[] rows, IntUnaryOperator counts, Loss loss, UnaryOperator<Column> values) {
        boolean signs = !data.labels().isEmpty() && loss.function().isPresent();
        Dataset.Builder picked = weighted(data, rows, counts).target(column(rows, row -> {
            BigDecimal target = data.target().get(row);
            return signs && target.signum() == 0 ? BigDecimal.ONE.negate() : target;
        }));
        data.columns().forEach((name, column) -> picked.column(name, values.apply(column)));
        return picked.build();
    }

    static Column column(int[] rows, IntFunction<BigDecimal> value) {
        Column.Builder column = Column.builder();
        Arrays.stream(rows).forEach(row -> column.add(value.apply(row)));
        return column.build();
    }
}
