package dev.stepnet.select;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The splits of a cross-validation. Each row belongs to one block, and each fold is scored on one block. */
public final class Folds {
    private final Dataset data;
    private final Loss loss;
    private final int count;
    private final int[] blocks;
    private final boolean onlyPast;

    private Folds(Dataset data, Loss loss, int count, boolean onlyPast) {
        int needed = onlyPast ? count + 1 : count;
        if (data.rows() < needed) {
            throw new BadInputException(count + " folds need at least " + needed + " rows, and there are " + data.rows()
                    + (data.rows() < needed - count + 2 ? "; cross-validation needs more rows" : "; use fewer folds"));
        }
        this.data = data;
        this.loss = loss;
        this.count = count;
        this.blocks = new int[data.rows()];
        this.onlyPast = onlyPast;
    }

    /** Deals out the shuffled rows, label by label, so that each fold has its share of each. */
    public static Folds shuffled(Dataset data, Loss loss, int count, long seed) {
        Folds folds = new Folds(data, loss, count, false);
        List<Integer> order = Arrays.stream(Rows.canonical(data)).boxed().collect(Collectors.toList());
        Collections.shuffle(order, new Random(seed));
        if (loss.needsLabels() || !data.labels().isEmpty()) {
            order.sort(Comparator.comparing(data.target()::get));
        }
        for (int i = 0; i < order.size(); i++) {
            folds.blocks[order.get(i)] = i % count;
        }
        return folds;
    }

    /** Cuts the rows as they stand into runs. The first is only trained on; each other is predicted from those before it. */
    public static Folds inTimeOrder(Dataset data, Loss loss, int count) {
        Folds folds = new Folds(data, loss, count, true);
        Arrays.setAll(folds.blocks, row -> (int) ((long) row * (count + 1) / data.rows()) - 1);
        return folds;
    }

    public int count() {
        return count;
    }

    public Dataset training(int fold) {
        return Rows.pick(data, trainingRows(fold), loss);
    }

    public Dataset heldOut(int fold) {
        return Rows.pickHeldOut(data, rows(block -> block == fold), trainingRows(fold), loss);
    }

    /** Measures the fit of a fold's {@link #training} rows on those that it held out. */
    public Measures measure(int fold, Network network) {
        return Measures.of(
                network,
                Rows.pickHeldOut(data.unbalanced(), rows(block -> block == fold), trainingRows(fold), loss),
                targets(trainingRows(fold)));
    }

    /** The same from that fit's finite outputs on those rows. */
    Measures measure(int fold, double[] outputs) {
        return Measures.of(
                row -> new BigDecimal(outputs[row], MathContext.DECIMAL64),
                loss.needsLabels(),
                targets(rows(block -> block == fold)),
                targets(trainingRows(fold)));
    }

    private Dataset targets(int[] rows) {
        Dataset whole = data.unbalanced();
        Dataset.Builder targets = Dataset.builder().target(Rows.column(rows, whole.target()::get));
        whole.weights().ifPresent(weights -> targets.weights(Rows.column(rows, weights::get)));
        return targets.build();
    }

    /** The rows that some fold predicts. */
    public int heldOutRows() {
        return (int) Arrays.stream(blocks).filter(block -> block >= 0).count();
    }

    private int[] trainingRows(int fold) {
        return rows(block -> onlyPast ? block < fold : block != fold);
    }

    private int[] rows(IntPredicate wanted) {
        return IntStream.range(0, blocks.length)
                .filter(row -> wanted.test(blocks[row]))
                .toArray();
    }
}
