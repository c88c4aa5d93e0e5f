package dev.stepnet.report;

import static dev.stepnet.report.shape.Strip.SIDE;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Draws the rows as points. Of many, it draws a sample that keeps their density, their outliers and their extremes. */
final class Scatter {
    static final int MOST_UNTHINNED = 4000;

    private static final int SAMPLE = 3000;
    private static final int SQUARES = 32;
    private static final int LARGEST_SIZE = 100;

    private final Scores scores;
    private final int[] x;
    private final int[] y;

    /** A number from 0 to 1 for each row, which is the same in every run. */
    private final double[] lots;

    Scatter(Scores scores, Axis across, IntFunction<BigDecimal> xs, Axis up, IntFunction<BigDecimal> ys) {
        this.scores = scores;
        this.x = new int[scores.rows()];
        this.y = new int[x.length];
        this.lots = new double[x.length];
        SplittableRandom random = new SplittableRandom(0);
        for (int row = 0; row < x.length; row++) {
            x[row] = across.position(xs.apply(row), random.nextDouble());
            y[row] = up.position(ys.apply(row), random.nextDouble());
            lots[row] = random.nextDouble();
        }
    }

    /** Points whose colours are shades, or mean nothing. */
    void draw(Chart chart, IntUnaryOperator paint) {
        draw(chart, paint, row -> 0);
    }

    /** Points in the colours of a few groups. A row that is the only one of its group in its neighbourhood is drawn. */
    void drawGroups(Chart chart, IntUnaryOperator paint) {
        draw(chart, paint, row -> paint.applyAsInt(row) - Chart.PLAIN);
    }

    private void draw(Chart chart, IntUnaryOperator paint, IntUnaryOperator group) {
        BitSet kept = keep(group);
        String weights = scores.sizeName();
        BigDecimal heaviest = weights == null
                ? BigDecimal.ZERO
                : Extent.of(scores.each(scores::weight)).high();
        Chart.Layer layer = chart.layer(Chart.Style.ROW);
        // In the order of a sorted file, the last group would cover the others.
        kept.stream()
                .boxed()
                .sorted(Comparator.comparingDouble(row -> lots[row]))
                .forEach(row -> {
                    if (heaviest.signum() == 0) {
                        layer.add(paint.applyAsInt(row), x[row], y[row]);
                    } else {
                        BigDecimal share = scores.weight(row).divide(heaviest, MathContext.DECIMAL32);
                        layer.add(paint.applyAsInt(row), x[row], y[row], (int) (LARGEST_SIZE * share.doubleValue()));
                    }
                });
        if (heaviest.signum() > 0) {
            chart.note("Larger points have a greater " + weights + ".");
        }
        if (kept.cardinality() < x.length) {
            chart.note(
                    "Of " + Html.count(x.length, "row") + ", " + Html.grouped(kept.cardinality())
                            + " are drawn: an even sample, the extremes, and one row in each spot that would otherwise look empty.");
        }
    }

    private BitSet keep(IntUnaryOperator group) {
        BitSet kept = new BitSet();
        if (x.length <= MOST_UNTHINNED) {
            kept.set(0, x.length);
            return kept;
        }
        for (int[] axis : List.of(x, y)) {
            kept.set(IntStream.range(0, x.length).reduce(0, (a, b) -> axis[b] < axis[a] ? b : a));
            kept.set(IntStream.range(0, x.length).reduce(0, (a, b) -> axis[b] > axis[a] ? b : a));
        }
        IntStream.range(0, x.length)
                .filter(row -> lots[row] * x.length < SAMPLE)
                .forEach(kept::set);
        BitSet taken = new BitSet();
        kept.stream().forEach(row -> taken.set(spot(row, group)));
        for (int row = 0; row < x.length; row++) {
            int spot = spot(row, group);
            if (!taken.get(spot)) {
                taken.set(spot);
                kept.set(row);
            }
        }
        return kept;
    }

    private int spot(int row, IntUnaryOperator group) {
        return (group.applyAsInt(row) * SQUARES + x[row] * SQUARES / (SIDE + 1)) * SQUARES
                + y[row] * SQUARES / (SIDE + 1);
    }
}
