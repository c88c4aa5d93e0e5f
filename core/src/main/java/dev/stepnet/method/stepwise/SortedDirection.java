package dev.stepnet.method.stepwise;

import dev.stepnet.exact.Integers;
import dev.stepnet.lp.Vectors;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The rows in ascending order of one column, or of a combination of two standardised ones.
 *
 * @param second {@link #NONE} for one column
 * @param angle the combination is cos(angle) x the first + sin(angle) x the second
 * @param cuts the positions in the order that a threshold can come just before, in ascending order
 */
record SortedDirection(int first, int second, double angle, int[] order, int[] cuts) {
    static final int NONE = -1;

    /** Values of a combination that are nearer than this may be equal but for rounding, and are not cut apart. */
    private static final double LEAST_GAP = 1e-8;

    /** The order and the ties of one column are exact. */
    static SortedDirection of(IntegerColumn column, Meter meter) {
        Integers values = column.values();
        int[] order = Sorting.order(values.size(), row -> key(column.scaled(row)), values::compare, meter);
        return new SortedDirection(
                column.index(), NONE, 0, order, cuts(order.length, i -> values.compare(order[i - 1], order[i]) < 0));
    }

    static SortedDirection of(SortedColumns table, int first, int second, double angle, Meter meter) {
        double[] values = new double[table.rows()];
        Vectors.add(values, StrictMath.cos(angle), table.standardised(first));
        Vectors.add(values, StrictMath.sin(angle), table.standardised(second));
        double largest = Vectors.largest(values) + 1;
        int[] order = Sorting.order(
                values.length,
                row -> key(values[row] / largest),
                (a, b) -> Double.compare(values[a], values[b]),
                meter);
        meter.spend(30L * values.length);
        return new SortedDirection(
                first,
                second,
                angle,
                order,
                cuts(order.length, i -> values[order[i]] - values[order[i - 1]] > LEAST_GAP * largest));
    }

    private static long key(double withinOne) {
        return (long) Math.floor(withinOne * (1L << (Sorting.KEY_BITS - 1)));
    }

    private static int[] cuts(int rows, IntPredicate rises) {
        return IntStream.range(1, rows).filter(rises).toArray();
    }

    boolean isPair() {
        return second != NONE;
    }

    /** The index of the first cut at or after a position. */
    int cutAt(int position) {
        int found = Arrays.binarySearch(cuts, position);
        return found >= 0 ? found : -found - 1;
    }

    /** At most so many of the cuts, evenly spaced among them. */
    int[] spacedCuts(int most) {
        return cuts.length <= most
                ? cuts
                : IntStream.range(0, most)
                        .map(k -> cuts[(int) ((2L * k + 1) * cuts.length / (2L * most))])
                        .toArray();
    }
}
