package dev.stepnet.method.sparse;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.exact.Span;
import dev.stepnet.objective.Problem;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Least squares on the rows that every neuron has settled, which cost no more than all rows do. It keeps each region's
 * moments for every depth of one thread's path, and a child adds only the rows that it settles.
 */
final class SettledRows {
    private static final int SUMS = 3;

    /** What the threads share. */
    static final class Table {
        /** For each row, its weight, and that times its target and times the target's square. */
        private final double[] moments;

        private final long[] weighty;

        /** By the set of occupied regions, the independent ones among the constant and the neurons, the latter from 1. */
        private final Map<Long, int[]> independent = new ConcurrentHashMap<>();

        Table(Problem problem) {
            IntegerColumn weights = problem.table().weights();
            int rows = problem.table().rows();
            weighty = Bits.of(rows, row -> weights.values().signum(row) > 0);
            moments = new double[SUMS * rows];
            for (int row = 0; row < rows; row++) {
                double target = problem.target().scaled(row);
                moments[SUMS * row] = weights.scaled(row);
                moments[SUMS * row + 1] = moments[SUMS * row] * target;
                moments[SUMS * row + 2] = moments[SUMS * row + 1] * target;
            }
        }

        private static int[] independent(long occupied) {
            Span span = new Span(SumBranching.MAX_WIDTH + 1, Meter.unlimited());
            BitSet.valueOf(new long[] {occupied}).stream()
                    .forEach(pattern -> span.add(IntStream.rangeClosed(0, SumBranching.MAX_WIDTH)
                            .mapToObj(j -> BigInteger.valueOf((2 * pattern + 1) >> j & 1))
                            .toArray(BigInteger[]::new)));
            return span.pivots();
        }
    }

    private final Table table;
    private final NeuronSet[] sets;
    private final int stride;
    private final double[] gram;
    private final Meter meter;
    private double[] sums;
    private long[] occupied = new long[64];
    private long lastOccupied;
    private int[] lastIndependent = {};

    /** Follows some sets, which the caller changes in place. */
    SettledRows(Table table, NeuronSet[] sets, Meter meter) {
        this.table = table;
        this.sets = sets;
        this.meter = meter;
        stride = SUMS << sets.length;
        sums = new double[stride * occupied.length];
        gram = new double[Cholesky.size(sets.length + 2)];
    }

    /**
     * Takes in the node at some depth, and returns a bound on its loss, which need not be raised beyond the cutoff.
     *
     * @param split the set that its parent split, or null at depth 0
     */
    double bound(int depth, @Nullable NeuronSet split, double cutoff) {
        settle(depth, split);
        int start = depth * stride;
        double free = 0;
        double squares = 0;
        for (long rest = occupied[depth]; rest != 0; rest &= rest - 1) {
            int at = start + SUMS * Long.numberOfTrailingZeros(rest);
            free += sums[at] > Rounding.TINY ? sums[at + 2] - sums[at + 1] / sums[at] * sums[at + 1] : 0;
            squares += sums[at + 2];
        }
        int roundings = table.moments.length / SUMS + stride;
        // Each region with a constant of its own is a weaker bound, but a far cheaper one.
        free -= 4 * (roundings + 8.0) * Rounding.EPSILON * squares + Math.sqrt(Rounding.TINY);
        return free >= cutoff || squares < cutoff || Long.bitCount(occupied[depth]) < 4
                ? Math.max(0, free)
                : Math.max(free, tied(depth, squares, roundings));
    }

    private void settle(int depth, @Nullable NeuronSet split) {
        if (depth == occupied.length) {
            occupied = Arrays.copyOf(occupied, 2 * depth);
            sums = Arrays.copyOf(sums, 2 * depth * stride);
        }
        int start = depth * stride;
        long regions = split == null ? 0 : occupied[depth - 1];
        if (split == null) {
            Arrays.fill(sums, start, start + stride, 0);
        } else {
            System.arraycopy(sums, start - stride, sums, start, stride);
        }
        int count = 0;
        for (int word = 0; word < table.weighty.length; word++) {
            long fresh = table.weighty[word] & (split == null ? -1 : split.sure[word] ^ split.may[word]);
            for (int j = 0; j < sets.length && fresh != 0; j++) {
                fresh &= ~(sets[j].sure[word] ^ sets[j].may[word]);
            }
            for (; fresh != 0; fresh &= fresh - 1, count++) {
                int bit = Long.numberOfTrailingZeros(fresh);
                int pattern = 0;
                for (int j = 0; j < sets.length; j++) {
                    pattern |= (int) (sets[j].sure[word] >>> bit & 1) << j;
                }
                regions |= 1L << pattern;
                int from = SUMS * (word << 6 | bit);
                int into = start + SUMS * pattern;
                sums[into] += table.moments[from];
                sums[into + 1] += table.moments[from + 1];
                sums[into + 2] += table.moments[from + 2];
            }
        }
        occupied[depth] = regions;
        meter.spend(60 + 4L * stride + 3L * table.weighty.length + 6L * count);
    }

    /** With the regions' constants tied as the layer ties them. Dependent neurons are found exactly, and left out. */
    private double tied(int depth, double squares, int roundings) {
        if (occupied[depth] != lastOccupied) {
            lastOccupied = occupied[depth];
            lastIndependent = table.independent.computeIfAbsent(lastOccupied, Table::independent);
        }
        int[] columns = lastIndependent;
        int last = Cholesky.size(columns.length);
        Arrays.fill(gram, 0);
        for (long rest = lastOccupied; rest != 0; rest &= rest - 1) {
            int pattern = Long.numberOfTrailingZeros(rest);
            int at = depth * stride + SUMS * pattern;
            int uses = 2 * pattern + 1;
            for (int a = 0, entry = 0; a < columns.length; entry += ++a) {
                if ((uses >> columns[a] & 1) != 0) {
                    for (int b = 0; b <= a; b++) {
                        gram[entry + b] += (uses >> columns[b] & 1) * sums[at];
                    }
                    gram[last + a] += sums[at + 1];
                }
            }
        }
        gram[last + columns.length] = squares;
        if (Cholesky.factor(gram, columns.length + 1, Cholesky.margin(columns.length + 1, roundings))
                < columns.length + 1) {
            return 0;
        }
        return Rounding.down(gram[last + columns.length] * gram[last + columns.length], 1);
    }
}
