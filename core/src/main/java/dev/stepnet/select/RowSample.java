package dev.stepnet.select;

import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.work.Sorting;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws the rows on which a large table is cross-validated. */
final class RowSample {
    /** A rarer label gets one in so many of the places, if it has the rows. A plain draw could leave too few to learn from. */
    private static final int RARE = 4;

    private RowSample() {}

    /**
     * At most so many of the rows, drawn by chance. Where a rare label gets more than its share, the other's rows weigh
     * more to make up for it. A row that is drawn keeps its count, since the work goes by the rows alone.
     *
     * @param anyOrder whether the draw must not depend on the order of the rows; otherwise they keep it
     */
    static Dataset of(Dataset data, int most, Loss loss, boolean anyOrder, long seed) {
        if (data.rows() <= most) {
            return data;
        }
        List<Integer> order = Arrays.stream(anyOrder ? Rows.canonical(data) : Sorting.identity(data.rows()))
                .boxed()
                .collect(Collectors.toList());
        Collections.shuffle(order, new Random(seed));
        long second = order.stream()
                .filter(row -> data.target().get(row).signum() > 0)
                .count();
        long rare = Math.min(second, data.rows() - second);
        if (!loss.needsLabels() || rare == 0 || rare * RARE >= data.rows() || most < RARE) {
            return Rows.pick(data, first(order, most).sorted().toArray(), loss);
        }
        int rareSign = rare == second ? 1 : 0;
        long keptRare = Math.min(rare, most / RARE);
        int[] rows = IntStream.concat(
                        first(
                                order.stream()
                                        .filter(row -> data.target().get(row).signum() == rareSign)
                                        .toList(),
                                keptRare),
                        first(
                                order.stream()
                                        .filter(row -> data.target().get(row).signum() != rareSign)
                                        .toList(),
                                most - keptRare))
                .sorted()
                .toArray();
        BigDecimal factor = BigDecimal.valueOf((data.rows() - rare) * keptRare)
                .divide(BigDecimal.valueOf(rare * (most - keptRare)), new MathContext(4));
        Dataset picked = Rows.pick(data.unbalanced(), rows, loss);
        Dataset.Builder weighted = Dataset.builder()
                .target(picked.target())
                .weights(Rows.column(
                        Sorting.identity(most),
                        row -> Rows.weightOfOne(picked, row)
                                .multiply(
                                        picked.target().get(row).signum() == rareSign ? BigDecimal.ONE : factor,
                                        MathContext.DECIMAL64)));
        picked.columns().forEach(weighted::column);
        picked.counts().ifPresent(weighted::counts);
        return data.isBalanced() ? weighted.build().balanced() : weighted.build();
    }

    private static IntStream first(List<Integer> rows, long count) {
        return rows.stream().limit(count).mapToInt(Integer::intValue);
    }
}
