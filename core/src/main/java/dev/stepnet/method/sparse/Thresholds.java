package dev.stepnet.method.sparse;

import dev.stepnet.geometry.Incidence;
import dev.stepnet.network.Affine;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Some steps on one column, each firing on more rows than the one before.
 *
 * @param column its place among the inputs
 * @param falling whether the steps fire on small values
 * @param order the rows, in the order in which they come to fire
 * @param sizes how many rows each step fires on
 * @param positions rising, so that halving a range of them halves what is unknown
 * @param scores a number for each step, of which each range keeps the least and the greatest; or none
 * @param positive as for {@link NeuronSet}
 */
record Thresholds(
        int column,
        IntegerColumn input,
        boolean falling,
        int[] order,
        int[] sizes,
        double[] positions,
        double[] scores,
        long[] positive) {
    /** The last step of the first half of a range. */
    int middle(int from, int to) {
        int found = Arrays.binarySearch(positions, from, to, (positions[from] + positions[to]) / 2);
        return found >= 0 ? found : Math.max(from, -found - 2);
    }

    Range all() {
        long[] sure = plus(new long[Incidence.wordsFor(order.length)], 0, sizes[0]);
        return new Range(this, 0, sizes.length - 1, 1, sure, plus(sure, sizes[0], sizes[sizes.length - 1]));
    }

    private long[] plus(long[] rows, int from, int to) {
        long[] more = rows.clone();
        for (int at = from; at < to; at++) {
            Bits.add(more, order[at]);
        }
        return more;
    }

    /** The steps from one to another, both included. */
    static final class Range extends NeuronSet {
        final Thresholds steps;
        final int from;
        final int to;

        /** 1 for the root, and twice its parent's for a first half. It stops changing deep in the tree. */
        final int number;

        final double leastScore;
        final double greatestScore;
        private final double extent;

        private Range(Thresholds steps, int from, int to, int number, long[] sure, long[] may) {
            super(sure, may, steps.positive);
            this.steps = steps;
            this.from = from;
            this.to = to;
            this.number = number;
            DoubleSummaryStatistics scores = Arrays.stream(
                            steps.scores, Math.min(from, steps.scores.length), Math.min(to + 1, steps.scores.length))
                    .summaryStatistics();
            leastScore = scores.getMin();
            greatestScore = scores.getMax();
            extent = from == to ? 0 : Math.max(Double.MIN_NORMAL, steps.positions[to] - steps.positions[from]);
        }

        @Override
        Halves split(Meter meter) {
            int middle = steps.middle(from, to);
            long[] upTo = steps.plus(sure, steps.sizes[from], steps.sizes[middle]);
            long[] beyond = steps.plus(upTo, steps.sizes[middle], steps.sizes[middle + 1]);
            boolean deep = number >= 1 << 29;
            return new Halves(
                    new Range(steps, from, middle, deep ? number : 2 * number, sure, upTo),
                    new Range(steps, middle + 1, to, deep ? number : 2 * number + 1, beyond, may));
        }

        @Override
        Affine neuron(Meter meter) {
            int size = steps.sizes[from];
            if (size == 0) {
                return Affine.constant(BigFraction.of(-1));
            }
            BigFraction sign = BigFraction.of(steps.falling ? -1 : 1);
            BigFraction last = BigFraction.of(steps.input.values().get(steps.order[size - 1]));
            return IntegerColumn.affine(
                    List.of(steps.input),
                    new BigFraction[] {BigFraction.of(1, 2).subtract(sign.multiply(last)), sign});
        }

        @Override
        double extent() {
            return extent;
        }

        @Override
        long bytes() {
            return 150 + 16L * sure.length;
        }
    }
}
