package dev.stepnet.method.sparse;

import dev.stepnet.method.tree.LabelWeights;
import dev.stepnet.table.IntegerTable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A classifier's rows as copies of equal weight, so that a matching can count them. A row's weight is rounded down to a
 * whole number of copies, which keeps bounds true.
 *
 * @param rows each copy's row; those of the rarer label, which the neuron is to fire on, come first
 * @param firing how many have that label
 * @param weight of one copy, in the unit of {@link LabelWeights}
 */
record RowCopies(int[] rows, int firing, boolean firesOnSecondLabel, long weight) {
    /** Unequal weights get at most so many copies for each row, on average. */
    static final int MOST_PER_ROW = 4;

    static RowCopies of(IntegerTable table) {
        LabelWeights weights = new LabelWeights(table);
        long[] each = IntStream.range(0, table.rows()).mapToLong(weights::of).toArray();
        long total = Arrays.stream(each).sum();
        long most = (long) MOST_PER_ROW * each.length;
        long common = Math.max(
                1,
                Arrays.stream(each)
                        .distinct()
                        .mapToObj(BigInteger::valueOf)
                        .reduce(BigInteger.ZERO, BigInteger::gcd)
                        .longValue());
        long weight = total / common <= most ? common : (total + most - 1) / most;
        int[][] byLabel = new int[2][];
        Arrays.setAll(
                byLabel,
                label -> IntStream.range(0, each.length)
                        .filter(row -> table.isPositive(row) == (label == 1))
                        .flatMap(row -> IntStream.generate(() -> row).limit(each[row] / weight))
                        .toArray());
        int rarer = byLabel[1].length <= byLabel[0].length ? 1 : 0;
        return new RowCopies(
                IntStream.concat(Arrays.stream(byLabel[rarer]), Arrays.stream(byLabel[1 - rarer]))
                        .toArray(),
                byLabel[rarer].length,
                rarer == 1,
                weight);
    }

    int silent() {
        return rows.length - firing;
    }

    /** The fewest wrong copies that weigh as much as a bound. */
    int reaching(double bound) {
        return (int) Math.min(Integer.MAX_VALUE, ((long) Math.min(bound, 0x1p62) + weight - 1) / weight);
    }
}
