package dev.stepnet.method.sparse;

import dev.stepnet.geometry.Incidence;
import dev.stepnet.network.Affine;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.table.IntegerTable;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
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
    /** A classifier's steps on each literal, numbered as in {@link Directions}, from firing nowhere to firing everywhere. */
    static List<Thresholds> ofLiterals(IntegerTable table, int minRows, long[] positive, Meter meter) {
        List<Thresholds> literals = new ArrayList<>();
        for (int column = 0; column < table.inputs().size(); column++) {
            IntegerColumn input = table.inputs().get(column);
            DistinctPoints rising = DistinctPoints.by(List.of(input), table.rows(), meter);
            for (boolean falling : new boolean[] {false, true}) {
                DistinctPoints values = falling ? rising : rising.reversed();
                int[] sizes = neededSizes(table, values, minRows);
                double[] positions = mixing(table, values.rows(), sizes);
                literals.add(new Thresholds(
                        column, input, falling, values.rows(), sizes, positions, new double[0], positive));
            }
        }
        return literals;
    }

    /**
     * Under a monotone gate, it costs nothing to fire on one value more if that has no row of the first label, or on one
     * value less if that has none of the second. So only the steps between those are needed, unless regions have a least size.
     */
    private static int[] neededSizes(IntegerTable table, DistinctPoints values, int minRows) {
        int[] seconds = new int[values.count()];
        for (int value = 0; value < seconds.length; value++) {
            for (int at = values.start()[value]; at < values.start()[value + 1]; at++) {
                seconds[value] += table.isPositive(values.rows()[at]) ? 1 : 0;
            }
        }
        return IntStream.rangeClosed(0, values.count())
                .filter(next -> minRows > 1
                        || next == 0
                        || next == values.count()
                        || (seconds[next - 1] > 0 && seconds[next] < values.size(next)))
                .map(next -> values.start()[next])
                .toArray();
    }

    /** Positions that lie far apart where the labels mix. Open rows of one label cost a bound next to nothing. */
    private static double[] mixing(IntegerTable table, int[] order, int[] sizes) {
        double[] positions = new double[sizes.length];
        for (int step = 1; step < sizes.length; step++) {
            int seconds = 0;
            for (int at = sizes[step - 1]; at < sizes[step]; at++) {
                seconds += table.isPositive(order[at]) ? 1 : 0;
            }
            positions[step] =
                    positions[step - 1] + Math.sqrt(0.1 + (double) seconds * (sizes[step] - sizes[step - 1] - seconds));
        }
        return positions;
    }

    Affine neuron(int step) {
        if (sizes[step] == 0) {
            return Affine.constant(BigFraction.of(-1));
        }
        BigFraction sign = BigFraction.of(falling ? -1 : 1);
        BigFraction last = BigFraction.of(input.values().get(order[sizes[step] - 1]));
        return IntegerColumn.affine(
                List.of(input), new BigFraction[] {BigFraction.of(1, 2).subtract(sign.multiply(last)), sign});
    }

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
            return steps.neuron(from);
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
