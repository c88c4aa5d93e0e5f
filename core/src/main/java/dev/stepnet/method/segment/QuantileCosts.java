package dev.stepnet.method.segment;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.objective.Estimate;
import dev.stepnet.objective.Problem;
import dev.stepnet.objective.QuantileLoss;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Costs of constant pieces under absolute or quantile loss, in logarithmic time from a wavelet matrix: level by level
 * the rows are stably sorted by one more bit of their target's rank, with prefix sums of those whose bit is 0.
 *
 * <p>All sums are exact longs. Numbers too long for that lose their last bits: smaller weights can only lower a cost,
 * and moving each target by less than one step changes it by less than the piece's weight times that step.
 */
final class QuantileCosts implements Costs {
    private static final long MAX_LONGS = 3 << 23;
    private static final int MAX_DENOMINATOR_BITS = 18;

    /** Prefix sums over rows in some order. Without weights of their own, each row has weight 1. */
    private record Sums(int[] rows, long @Nullable [] weights, long[] targets) {
        long weight(int from, int to) {
            return weights == null ? rows[to] - rows[from] : weights[to] - weights[from];
        }

        long target(int from, int to) {
            return targets[to] - targets[from];
        }
    }

    private final Series series;
    private final long numerator;
    private final long denominator;
    private final double unit;
    private final double doubt;
    private final long[] values;
    private final Sums all;
    private final Sums[] levels;

    QuantileCosts(Series series, Meter meter) {
        this.series = series;
        Problem problem = series.problem();
        QuantileLoss loss = (QuantileLoss) problem.loss();
        numerator = loss.quantile().getNumerator().longValueExact();
        denominator = loss.quantile().getDenominator().longValueExact();
        int size = series.offset(series.end());
        Integers weightColumn = problem.table().weights().values();
        Integers targetColumn = problem.target().values();
        int room = 60 - bits(size);
        int weightBits = Math.min(
                weightColumn.bits(), Math.max(room / 2, Math.min(room - targetColumn.bits(), 44 - bits(size))));
        int targetBits = Math.min(targetColumn.bits(), room - weightBits);
        long[] weights = leading(weightColumn, weightBits, meter);
        long[] targets = leading(targetColumn, targetBits, meter);
        unit = Math.scalb((double) loss.factor(), -weightBits - targetBits);
        doubt = targetBits < targetColumn.bits() ? 1 : 0;
        values = Arrays.stream(targets).sorted().distinct().toArray();
        int[] ranks = new int[size];
        for (int i = 0; i < size; i++) {
            meter.spend(100);
            ranks[i] = Arrays.binarySearch(values, targets[i]);
        }
        boolean weighted = isWeighted(series);
        int[] order = Sorting.identity(size);
        all = sums(order, ranks, 0, weighted ? weights : null, targets, meter);
        levels = new Sums[bits(values.length - 1)];
        for (int bit = levels.length - 1; bit >= 0; bit--) {
            levels[bit] = sums(order, ranks, 1 << bit, weighted ? weights : null, targets, meter);
            int[] zeros = levels[bit].rows;
            int[] next = new int[size];
            for (int i = 0; i < size; i++) {
                next[zeros[i + 1] > zeros[i] ? zeros[i] : zeros[size] + i - zeros[i]] = order[i];
            }
            order = next;
        }
    }

    /** Whether the pieces are constant, the quantile short, and the sums few enough to keep. */
    static boolean applies(Series series) {
        Problem problem = series.problem();

        int size = series.offset(series.end());
        return problem.loss() instanceof QuantileLoss loss
                && problem.lawSize() == 1
                && loss.quantile().getDenominator().bitLength() <= MAX_DENOMINATOR_BITS
                && (long) size * bits(size) * (isWeighted(series) ? 2 : 1) <= MAX_LONGS;
    }

    private static boolean isWeighted(Series series) {
        return series.problem().table().weights().values().bits() != 1 || !series.hasEqualWeights();
    }

    private static int bits(int count) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(count);
    }

    /** A column in the order of the series, rounded down to its leading bits. */
    private long[] leading(Integers column, int bits, Meter meter) {
        int dropped = column.bits() - bits;
        long[] leading = new long[column.size()];
        for (int i = 0; i < leading.length; i++) {
            meter.spend(Meter.BIG);
            leading[i] = column.get(series.row(i)).shiftRight(dropped).longValueExact();
        }
        return leading;
    }

    /** The sums over the rows whose rank has no bit of the mask. */
    private static Sums sums(
            int[] order, int[] ranks, int mask, long @Nullable [] weights, long[] targets, Meter meter) {
        meter.spend(15L * order.length);
        int[] rowSums = new int[order.length + 1];
        long[] weightSums = new long[weights == null ? 0 : rowSums.length];
        long[] targetSums = new long[rowSums.length];
        for (int i = 0; i < order.length; i++) {
            int counted = (ranks[order[i]] & mask) == 0 ? 1 : 0;
            long weight = weights == null ? counted : counted * weights[order[i]];
            rowSums[i + 1] = rowSums[i] + counted;
            targetSums[i + 1] = targetSums[i] + weight * targets[order[i]];
            if (weights != null) {
                weightSums[i + 1] = weightSums[i] + weight;
            }
        }
        return new Sums(rowSums, weights == null ? null : weightSums, targetSums);
    }

    /** The best level is the least target with the quantile's share of the weight at or below it. */
    @Override
    public Estimate estimate(int from, int to, double slack, Meter meter) {
        meter.spend(price(from, to));
        int low = series.offset(from);
        int high = series.offset(to);
        long weight = all.weight(low, high);
        long target = all.target(low, high);
        long wanted = (weight * numerator + denominator - 1) / denominator;
        long weightBelow = 0;
        long targetBelow = 0;
        int rank = 0;
        for (int bit = levels.length - 1; bit >= 0; bit--) {
            Sums zeros = levels[bit];
            if (weightBelow + zeros.weight(low, high) >= wanted) {
                low = zeros.rows[low];
                high = zeros.rows[high];
            } else {
                weightBelow += zeros.weight(low, high);
                targetBelow += zeros.target(low, high);
                rank |= 1 << bit;
                low += zeros.rows[zeros.rows.length - 1] - zeros.rows[low];
                high += zeros.rows[zeros.rows.length - 1] - zeros.rows[high];
            }
        }
        double below = (double) (values[rank] * weightBelow - targetBelow);
        double above = (double) (target - targetBelow - values[rank] * (weight - weightBelow));
        double cost = (numerator * above + (denominator - numerator) * below) / denominator;
        return new Estimate(Rounding.down((Rounding.down(cost, 4) - doubt * weight) * unit, 1), cost * unit);
    }

    @Override
    public long price(int from, int to) {
        return 20 + 8L * levels.length;
    }
}
