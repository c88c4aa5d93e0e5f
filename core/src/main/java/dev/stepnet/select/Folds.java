package dev.stepnet.select;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** The splits of a cross-validation. Each occurrence of a row belongs to one block, and each fold is scored on one block. */
public final class Folds {
    private final Dataset data;
    private final Loss loss;
    private final int count;
    private final Blocks blocks;
    private final boolean onlyPast;

    private Folds(Dataset data, Loss loss, int count, Blocks blocks, boolean onlyPast) {
        this.data = data;
        this.loss = loss;
        this.count = count;
        this.blocks = blocks;
        this.onlyPast = onlyPast;
    }

    /** Deals out the shuffled rows, label by label, so that each fold has its share of each. */
    public static Folds shuffled(Dataset data, Loss loss, int count, long seed) {
        requireRows(data.totalCount(), count, count);
        boolean byLabel = loss.needsLabels() || !data.labels().isEmpty();
        return new Folds(data, loss, count, Blocks.shuffled(data, count, byLabel, seed), false);
    }

    /** Cuts the rows as they stand into runs. The first is only trained on; each other is predicted from those before it. */
    public static Folds inTimeOrder(Dataset data, Loss loss, int count) {
        requireRows(data.totalCount(), count, count + 1);
        return new Folds(data, loss, count, Blocks.runs(data, count + 1, -1), true);
    }

    private static void requireRows(int rows, int count, int needed) {
        if (rows < needed) {
            throw new BadInputException(count + " folds need at least " + needed + " rows, and there are " + rows
                    + (rows < needed - count + 2 ? "; cross-validation needs more rows" : "; use fewer folds"));
        }
    }

    public int count() {
        return count;
    }

    public Dataset training(int fold) {
        return Rows.take(data, trainingRows(fold), loss);
    }

    public Dataset heldOut(int fold) {
        return Rows.takeHeldOut(data, heldOutRows(fold), trainingRows(fold), loss);
    }

    /** Measures the fit of a fold's {@link #training} rows on those that it held out. */
    public Measures measure(int fold, Network network) {
        return Measures.of(
                network,
                loss,
                Rows.takeHeldOut(data.unbalanced(), heldOutRows(fold), trainingRows(fold), loss),
                targets(trainingRows(fold)));
    }

    /** The same from that fit's finite outputs on those rows. */
    Measures measure(int fold, double[] outputs) {
        return Measures.of(
                Measures.onScaleOfTarget(row -> new BigDecimal(outputs[row], MathContext.DECIMAL64), loss),
                loss.needsLabels(),
                targets(heldOutRows(fold)),
                targets(trainingRows(fold)));
    }

    private Dataset targets(int[] taken) {
        return Rows.takeTargets(data.unbalanced(), taken);
    }

    /** The rows that some fold predicts. */
    public int heldOutRows() {
        return Arrays.stream(blocks.counts(block -> block >= 0)).sum();
    }

    private int[] trainingRows(int fold) {
        return blocks.counts(block -> onlyPast ? block < fold : block != fold);
    }

    private int[] heldOutRows(int fold) {
        return blocks.counts(block -> block == fold);
    }
}
