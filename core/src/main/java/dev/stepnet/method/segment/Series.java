package dev.stepnet.method.segment;

import dev.stepnet.exact.Integers;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.RowPartition;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows in order of the one input. Position p lies before the p-th distinct value, so equal values stay together,
 * and a piece is the rows between two positions. A path lists the positions that bound its pieces, from 0 to the end.
 *
 * @param pieces the most pieces that a path may have
 * @param sizes for each position, the rows before it, each as often as it occurred
 */
record Series(Problem problem, DistinctPoints points, int minRows, int pieces, int[] sizes) {
    Series(Problem problem, DistinctPoints points, int minRows, int pieces) {
        this(problem, points, minRows, pieces, problem.table().counts().before(points));
    }

    int end() {
        return points.count();
    }

    /** The number of rows before a position. */
    int offset(int position) {
        return points.start()[position];
    }

    /** The table's index of the i-th row in order. */
    int row(int i) {
        return points.rows()[i];
    }

    int[] rows(int from, int to) {
        return Arrays.copyOfRange(points.rows(), offset(from), offset(to));
    }

    boolean allows(int from, int to) {
        return sizes[to] - sizes[from] >= minRows;
    }

    /** The first position at which a piece from here may end, which can be beyond the end. */
    int firstEnd(int from) {
        int found = Arrays.binarySearch(sizes, (int) Math.min(Integer.MAX_VALUE, (long) sizes[from] + minRows));
        return found >= 0 ? found : -found - 1;
    }

    /** The last position at which a piece up to here may start, which can be negative. */
    int lastStart(int to) {
        int found = Arrays.binarySearch(sizes, sizes[to] - minRows);
        return found >= 0 ? found : -found - 2;
    }

    /** The path without a break. */
    int[] whole() {
        return new int[] {0, end()};
    }

    /** The path up to a position, given where the last piece before each position starts. */
    static int[] pathTo(int end, int[] starts) {
        return IntStream.concat(IntStream.of(0), IntStream.iterate(end, at -> at > 0, at -> starts[at]))
                .sorted()
                .toArray();
    }

    /** A piece as the one cell of a network without neurons. */
    RowPartition cell(int from, int to) {
        return new RowPartition(0, List.of(new BitSet()), new int[][] {rows(from, to)});
    }

    boolean hasEqualWeights() {
        Integers weights = problem.table().weights().values();
        return IntStream.range(0, weights.size()).allMatch(row -> weights.compare(row, 0) == 0);
    }

    /** The loss of two disjoint sets of rows, with one rounding. */
    double join(double a, double b) {
        return takesLargest() ? Math.max(a, b) : a + b;
    }

    boolean takesLargest() {
        return problem.loss().takesLargest();
    }
}
