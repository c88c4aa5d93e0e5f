package dev.stepnet.method.knot;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Span;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The input's distinct values from left to right, with the exact moments of the rows on any run of them. The moments are
 * the weighted sums of products of (1, input, common columns, target), packed as a {@link Cholesky} matrix is.
 */
final class ValueMoments {
    /** The place of the first common column among the moments. */
    static final int FIRST_COMMON = 2;

    /** Of a table with more sums than this, only those before every few values are kept. */
    private static final long MOST_SUMS = 1 << 20;

    private final Problem problem;
    private final DistinctPoints points;
    private final Meter meter;
    private final List<IntegerColumn> columns = new ArrayList<>();

    /** The point of each value. */
    private final int[] kept;

    /** For each point, the size of all the points before it. */
    private final int[] sizesBefore;

    private final int stride;
    private final BigInteger[][] prefixes;

    ValueMoments(Problem problem, DistinctPoints points, Meter meter) {
        this.problem = problem;
        this.points = points;
        this.meter = meter;
        sizesBefore = problem.table().counts().before(points);
        // A value without weight matters only where its rows can make up a region's least number.
        kept = IntStream.range(0, points.count())
                .filter(point -> point == 0 || problem.modelClass().minRows() > 1 || hasWeight(point))
                .toArray();
        columns.addAll(problem.table().regressors());
        columns.add(problem.target());
        if (order() > FIRST_COMMON + 1) {
            dropDependentColumns();
        }
        stride = (int) (1 + (long) count() * Cholesky.size(order()) / MOST_SUMS);
        prefixes = new BigInteger[count() / stride + 1][];
        prefixes[0] = zeros();
        for (int i = 1; i < prefixes.length; i++) {
            prefixes[i] = plus(prefixes[i - 1], (i - 1) * stride, i * stride);
        }
    }

    private boolean hasWeight(int point) {
        return IntStream.range(points.start()[point], points.start()[point + 1])
                .anyMatch(i -> problem.table().weights().values().signum(points.rows()[i]) > 0);
    }

    /** A common column that depends on earlier ones adds nothing, and would make every system singular. */
    private void dropDependentColumns() {
        BigInteger[] all = plus(zeros(), 0, count());
        int size = order() - 1;
        Span span = new Span(size, meter);
        for (int i = 0; i < size; i++) {
            int row = i;
            span.add(IntStream.range(0, size).mapToObj(j -> entry(all, row, j)).toArray(BigInteger[]::new));
        }
        for (int j = size - 1; j >= FIRST_COMMON; j--) {
            if (!span.isPivot(j)) {
                columns.remove(j - 1);
            }
        }
    }

    static BigInteger entry(BigInteger[] moments, int i, int j) {
        return moments[Cholesky.at(Math.max(i, j), Math.min(i, j))];
    }

    private BigInteger[] zeros() {
        BigInteger[] sums = new BigInteger[Cholesky.size(order())];
        Arrays.fill(sums, BigInteger.ZERO);
        return sums;
    }

    private BigInteger[] plus(BigInteger[] start, int from, int to) {
        BigInteger[] sums = start.clone();
        for (int i = rowsBefore(from); i < rowsBefore(to); i++) {
            meter.spend(2L * Meter.BIG * sums.length);
            BigInteger weight = problem.table().weights().values().get(points.rows()[i]);
            BigInteger[] row = IntegerColumn.row(columns, points.rows()[i]);
            for (int j = 0; j < row.length; j++) {
                BigInteger weighted = weight.multiply(row[j]);
                for (int k = 0; k <= j; k++) {
                    sums[Cholesky.at(j, k)] = sums[Cholesky.at(j, k)].add(weighted.multiply(row[k]));
                }
            }
        }
        return sums;
    }

    /** The moments of the rows from one value up to, and without, another. */
    BigInteger[] between(int from, int to) {
        BigInteger[] sums = before(to);
        BigInteger[] earlier = before(from);
        Arrays.setAll(sums, i -> sums[i].subtract(earlier[i]));
        return sums;
    }

    private BigInteger[] before(int value) {
        return plus(prefixes[value / stride], value - value % stride, value);
    }

    Problem problem() {
        return problem;
    }

    int count() {
        return kept.length;
    }

    /** The order of the moments. */
    int order() {
        return columns.size() + 1;
    }

    /** The column at a place of the moments, from 1. */
    IntegerColumn column(int place) {
        return columns.get(place - 1);
    }

    /** A value, as the input's integer. */
    BigInteger value(int index) {
        return column(1).values().get(points.rows()[rowsBefore(index)]);
    }

    private int rowsBefore(int value) {
        return points.start()[value < kept.length ? kept[value] : points.count()];
    }

    /**
     * Whether each range can have a gap for its knots so that no region is too small. Knots in one gap have no rows
     * between them, so one gap for a range is enough, and the earliest leaves the most room for the others.
     */
    boolean hasRoomFor(List<KnotRange> ranges) {
        int least = problem.modelClass().minRows();
        if (least == 1) {
            return true;
        }
        int used = 0;
        for (KnotRange range : ranges) {
            // Under a least number of rows, the values are all the points.
            int found = Arrays.binarySearch(sizesBefore, used + least);
            int next = Math.max(range.from() + 1, found >= 0 ? found : -found - 1);
            if (next > range.to()) {
                return false;
            }
            used = sizesBefore[next];
        }
        return sizesBefore[count()] - used >= least;
    }
}
