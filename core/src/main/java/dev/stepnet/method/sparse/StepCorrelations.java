package dev.stepnet.method.sparse;

import dev.stepnet.method.sparse.Thresholds.Range;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Limits on the correlation of two steps, each from a range. Ranges high in their trees have a table, which is worked out
 * for a pair of columns when it is first needed. That changes neither a result nor the work counted.
 */
final class StepCorrelations {
    /** The most entries of all tables, and the most pairs of ranges that are looked at to fill them. */
    private static final long MAX_ENTRIES = 48_000_000;

    private static final long MAX_PAIRS = 120_000_000;

    /** Correlations are kept in whole multiples of one over this, rounded outwards. */
    private static final double STEPS = 32_000;

    /** One column's ranges at the depth that fills the tables: where each begins and ends, and its number. */
    private record Grid(int[] firsts, int[] lasts, int[] numbers, int[] slots, double[] weights) {}

    private final CentredTarget target;
    private final int columns;
    private final int depth;
    private final double[][] weights;
    private final Grid[] grids;
    private final AtomicReferenceArray<short @Nullable []> tables;

    /** Takes the steps of each column that has any, numbered by their place in this list. */
    StepCorrelations(CentredTarget target, List<Thresholds> steps, int width, Meter meter) {
        this.target = target;
        columns = steps.size();
        double pairs = Math.max(1, columns * (columns + 1.0) / 2);
        // Two steps read each table in a few nodes only, so a fine one would cost more than it saves.
        double share = (width <= 2 ? 1.0 / 32 : 1) / pairs;
        depth = Math.max(0, Math.min(7, Math.getExponent(Math.sqrt(MAX_ENTRIES * share / 2)) - 1));
        int gridDepth = Math.max(depth, Math.min(12, Math.getExponent(Math.sqrt(MAX_PAIRS * share))));
        weights = steps.stream().map(this::weights).toArray(double[][]::new);
        grids = new Grid[columns];
        for (int column = 0; column < columns; column++) {
            meter.spend(10L * target.products.length);
            grids[column] = grid(steps.get(column), weights[column], gridDepth);
        }
        tables = new AtomicReferenceArray<>(columns * columns);
    }

    private double[] weights(Thresholds steps) {
        double[] sums = new double[steps.sizes().length];
        double sum = 0;
        for (int step = 0, at = 0; step < sums.length; step++) {
            while (at < steps.sizes()[step]) {
                sum += target.weights.each[steps.order()[at++]];
            }
            sums[step] = sum;
        }
        return sums;
    }

    /** The grid's marks are the steps at which its ranges begin or end. A row's slot is the first mark that fires on it. */
    private Grid grid(Thresholds steps, double[] stepWeights, int gridDepth) {
        List<int[]> ranges = new ArrayList<>();
        divide(steps, 0, steps.sizes().length - 1, 1, gridDepth, ranges);
        int[] marks = ranges.stream()
                .flatMapToInt(range -> IntStream.of(range[0], range[1]))
                .distinct()
                .toArray();
        int[] slots = new int[steps.order().length];
        for (int at = 0, mark = 0; at < slots.length; at++) {
            while (mark < marks.length && steps.sizes()[marks[mark]] <= at) {
                mark++;
            }
            slots[steps.order()[at]] = mark;
        }
        return new Grid(
                ranges.stream()
                        .mapToInt(range -> Arrays.binarySearch(marks, range[0]))
                        .toArray(),
                ranges.stream()
                        .mapToInt(range -> Arrays.binarySearch(marks, range[1]))
                        .toArray(),
                ranges.stream().mapToInt(range -> tabled(range[2])).toArray(),
                slots,
                Arrays.stream(marks).mapToDouble(mark -> stepWeights[mark]).toArray());
    }

    private static void divide(Thresholds steps, int from, int to, int number, int levels, List<int[]> into) {
        if (from == to || levels == 0) {
            into.add(new int[] {from, to, number});
            return;
        }
        int middle = steps.middle(from, to);
        divide(steps, from, middle, 2 * number, levels - 1, into);
        divide(steps, middle + 1, to, 2 * number + 1, levels - 1, into);
    }

    /** The number of a range, or of its deepest ancestor that the tables hold. */
    private int tabled(int number) {
        return number >>> Math.max(0, 31 - Integer.numberOfLeadingZeros(number) - depth);
    }

    private int entry(int a, int b) {
        return 2 * (a << (depth + 1) | b);
    }

    /** The table for two columns, the first of which is not the later. */
    short[] table(int a, int b, Meter meter) {
        short[] table = tables.get(a * columns + b);
        if (table == null) {
            table = fill(grids[a], grids[b], meter.uncounted());
            tables.set(a * columns + b, table);
        }
        return table;
    }

    void shed() {
        IntStream.range(0, tables.length()).forEach(at -> tables.set(at, null));
    }

    private short[] fill(Grid a, Grid b, Meter meter) {
        int across = b.weights.length + 1;
        double[] both = new double[(a.weights.length + 1) * across];
        meter.spend(4L * a.slots.length + 10L * both.length);
        for (int row = 0; row < a.slots.length; row++) {
            both[a.slots[row] * across + b.slots[row]] += target.weights.each[row];
        }
        for (int i = 0; i < a.weights.length; i++) {
            double along = 0;
            for (int j = 0; j < across; j++) {
                along += both[i * across + j];
                both[i * across + j] = along + (i == 0 ? 0 : both[(i - 1) * across + j]);
            }
        }
        int count = 2 << depth;
        short[] table = new short[2 * count * count];
        for (int at = 0; at < table.length; at++) {
            table[at] = at % 2 == 0 ? Short.MAX_VALUE : Short.MIN_VALUE;
        }
        double[] limits = new double[2];
        for (int i = 0; i < a.firsts.length; i++) {
            int sure = a.firsts[i] * across;
            int may = a.lasts[i] * across;
            for (int j = 0; j < b.firsts.length; j++) {
                limits(
                        a.weights[a.firsts[i]],
                        a.weights[a.lasts[i]],
                        b.weights[b.firsts[j]],
                        b.weights[b.lasts[j]],
                        both[sure + b.firsts[j]],
                        both[sure + b.lasts[j]],
                        both[may + b.firsts[j]],
                        both[may + b.lasts[j]],
                        limits);
                widen(
                        table,
                        entry(a.numbers[i], b.numbers[j]),
                        (int) (limits[0] * STEPS + STEPS) - (int) STEPS - 1,
                        (int) (limits[1] * STEPS + STEPS) - (int) STEPS + 2);
            }
        }
        for (int i = count - 1; i > 0; i--) {
            for (int j = count - 1; j > 0; j--) {
                int at = entry(i, j);
                widen(table, entry(i, j / 2), table[at], table[at + 1]);
                widen(table, entry(i / 2, j), table[at], table[at + 1]);
            }
        }
        return table;
    }

    private static void widen(short[] table, int at, int least, int greatest) {
        table[at] = (short) Math.min(table[at], least);
        table[at + 1] = (short) Math.max(table[at + 1], greatest);
    }

    /** Writes the least and the greatest correlation of a step from each of two ranges, given their columns' table. */
    void limits(Range a, Range b, short[] table, double[] into, Meter meter) {
        int at = entry(tabled(a.number), tabled(b.number));
        double least = table[at] / STEPS;
        double greatest = table[at + 1] / STEPS;
        if ((a.number | b.number) >>> (depth + 1) != 0) {
            RowWeights rows = target.weights;
            double[] ofA = weights[a.steps.column()];
            double[] ofB = weights[b.steps.column()];
            meter.spend(20 + 4 * rows.work());
            limits(
                    ofA[a.from],
                    ofA[a.to],
                    ofB[b.from],
                    ofB[b.to],
                    (double) rows.common(a.sure, b.sure),
                    (double) rows.common(a.sure, b.may),
                    (double) rows.common(a.may, b.sure),
                    (double) rows.common(a.may, b.may),
                    into);
            least = Math.max(least, into[0] - 1e-14);
            greatest = Math.min(greatest, into[1] + 1e-14);
        }
        into[0] = least;
        into[1] = greatest;
    }

    /**
     * The correlation rises with the weight of the rows on which both steps fire or neither does, and falls with that of the
     * rest. Each of those four weights is at its extremes at the ranges' ends.
     */
    private void limits(
            double sureA,
            double mayA,
            double sureB,
            double mayB,
            double sureSure,
            double sureMay,
            double maySure,
            double mayMay,
            double[] into) {
        double total = target.totalWeight;
        into[0] = correlation(sureSure, total - mayA - (mayB - mayMay), mayA - maySure, mayB - sureMay, -1);
        into[1] = sureA == mayA && sureB == mayB
                ? into[0]
                : correlation(mayMay, total - sureA - (sureB - sureSure), sureA - sureMay, sureB - maySure, 1);
    }

    private static double correlation(double both, double neither, double onlyA, double onlyB, double otherwise) {
        double squared = (both + onlyA) * (both + onlyB) * (neither + onlyA) * (neither + onlyB);
        return squared == 0 ? otherwise : (both * neither - onlyA * onlyB) / Math.sqrt(squared);
    }
}
