package dev.stepnet.method.box;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.exact.IndependentColumns;
import dev.stepnet.exact.Integers;
import dev.stepnet.method.neuron.LabelledPoints;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.table.IntegerColumn;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The coordinates that the boxes are drawn in. They are the table's own columns wherever possible, since points that tie
 * in a column conflict whatever its weight. Only a column that nearly repeats another has a multiple of that taken off.
 * Each is then scaled to about the same spread, and rounded down if it has too many digits.
 */
final class Axes {
    /** No coordinate is above 2 to this power. */
    static final int BITS = 30;

    private static final int SPREAD_BITS = 22;
    private static final double CORRELATED = 0.8;

    /** A shear's factor has this many bits, so that short columns stay short. */
    private static final int SHEAR_BITS = 6;

    /** The exponents in a layout count from minus this. */
    private static final int OFFSET = 1 << 20;

    final int count;

    /** Each point's coordinates, one point after another. */
    final int[] coordinates;

    /** For each axis, 1 if its coordinates were rounded, and otherwise 0. */
    final int[] rounding;

    /** Equal for points that agree on every axis that was rounded. */
    final int[] roundedAlike;

    /** The columns after the shears. A coordinate is such a value times a multiplier, over 2 to a shift. */
    private final List<Integers> columns;

    private final BigInteger[][] mixtures;
    private final int[] multipliers;
    private final int[] shifts;
    private final int size;
    private final List<Integer> layout = new ArrayList<>();

    /** Chooses the axes, unless the layout of an earlier search is given. */
    Axes(LabelledPoints points, int[] saved, Meter meter) {
        columns = new ArrayList<>(
                points.columns().stream().map(IntegerColumn::values).toList());
        count = columns.size();
        size = points.size();
        mixtures = new BigInteger[count][count];
        for (int j = 0; j < count; j++) {
            Arrays.fill(mixtures[j], BigInteger.ZERO);
            mixtures[j][j] = BigInteger.ONE;
        }
        multipliers = new int[count];
        shifts = new int[count];
        if (saved.length == 0) {
            decorrelate(meter);
            IntStream.range(0, count).forEach(this::scale);
        } else {
            restore(saved, meter);
        }
        coordinates = new int[size * count];
        rounding = Arrays.stream(shifts).map(Integer::signum).toArray();
        IntStream.range(0, count).forEach(axis -> round(axis, meter));
        roundedAlike = numberRounded(meter);
    }

    /** Four numbers for each shear, and then two for each axis. */
    int[] layout() {
        IntStream scales = IntStream.range(0, count).flatMap(j -> IntStream.of(multipliers[j], shifts[j]));
        return IntStream.concat(layout.stream().mapToInt(Integer::intValue), scales)
                .toArray();
    }

    private void restore(int[] saved, Meter meter) {
        int scales = saved.length - 2 * count;
        BadCheckpointException.unless(scales >= 0 && scales % 4 == 0, "its axes do not suit the data");
        for (int at = 0; at < scales; at += 4) {
            BadCheckpointException.unless(
                    saved[at] != saved[at + 1]
                            && Math.max(saved[at], saved[at + 1]) < count
                            && saved[at + 3] < 2 * OFFSET,
                    "its axes do not suit the data");
            shear(saved[at], saved[at + 1], saved[at + 2] - OFFSET, saved[at + 3] - OFFSET, meter);
        }
        Arrays.setAll(multipliers, j -> saved[scales + 2 * j]);
        Arrays.setAll(shifts, j -> saved[scales + 2 * j + 1]);
    }

    private void decorrelate(Meter meter) {
        for (int round = 0; round < 3 * count; round++) {
            meter.spend((long) size * count * (count + 5));
            double[][] products = centredProducts();
            int first = 0;
            int second = 0;
            double strongest = CORRELATED * CORRELATED;
            for (int j = 0; j < count; j++) {
                for (int k = 0; k < j; k++) {
                    double square = products[j][k] / products[j][j] * products[j][k] / products[k][k];
                    if (square > strongest) {
                        strongest = square;
                        first = k;
                        second = j;
                    }
                }
            }
            if (first == second) {
                return;
            }
            // The column with more values has fewer ties to lose.
            int changed = distinct(first) > distinct(second) ? first : second;
            int other = first + second - changed;
            double factor = products[second][first] / products[other][other];
            int exponent = Math.getExponent(factor) + 1 - SHEAR_BITS;
            int mantissa = (int) Math.round(Math.scalb(factor, -exponent));
            exponent += columns.get(changed).bits() - columns.get(other).bits();
            shear(changed, other, mantissa, exponent, meter);
        }
    }

    /** The lower triangle of the covariances, each column being divided by 2 to its bits. */
    private double[][] centredProducts() {
        double[][] centred = new double[count][size];
        double[][] products = new double[count][count];
        for (int j = 0; j < count; j++) {
            double mean = 0;
            for (int i = 0; i < size; i++) {
                centred[j][i] = columns.get(j).toDouble(i, columns.get(j).bits());
                mean += centred[j][i] / size;
            }
            for (int i = 0; i < size; i++) {
                centred[j][i] -= mean;
                for (int k = 0; k <= j; k++) {
                    products[j][k] += centred[j][i] * centred[k][i];
                }
            }
        }
        return products;
    }

    private long distinct(int axis) {
        return IntStream.range(0, size)
                .mapToLong(columns.get(axis)::low)
                .distinct()
                .count();
    }

    /** Takes mantissa x 2^exponent times another column off one, which is first scaled up so as to stay whole. */
    private void shear(int changed, int other, int mantissa, int exponent, Meter meter) {
        meter.spend(4L * Meter.BIG * size);
        layout.addAll(List.of(changed, other, mantissa + OFFSET, exponent + OFFSET));
        int up = Math.max(0, -exponent);
        BigInteger factor = BigInteger.valueOf(mantissa).shiftLeft(Math.max(0, exponent));
        Integers before = columns.get(changed);
        Integers by = columns.get(other);
        columns.set(changed, Integers.of(size, i -> before.get(i).shiftLeft(up).subtract(factor.multiply(by.get(i)))));
        BigInteger[] mixture = mixtures[changed];
        Arrays.setAll(mixture, j -> mixture[j].shiftLeft(up).subtract(factor.multiply(mixtures[other][j])));
    }

    private void scale(int axis) {
        Integers column = columns.get(axis);
        double squares = 0;
        for (int i = 0; i < size; i++) {
            double value = column.toDouble(i, column.bits());
            squares += value * value;
        }
        // What the column, once divided by 2 to its bits, is to be multiplied by.
        double factor = Math.min(Math.scalb(1 / Math.sqrt(squares / size), SPREAD_BITS), Math.scalb(1.0, BITS));
        shifts[axis] = column.bits() <= Math.getExponent(factor) ? 0 : column.bits() - Math.getExponent(factor) + 8;
        multipliers[axis] = (int) Math.scalb(factor, shifts[axis] - column.bits());
    }

    private void round(int axis, Meter meter) {
        Integers column = columns.get(axis);
        long multiplier = multipliers[axis];
        int bits = column.bits() + Long.SIZE - Long.numberOfLeadingZeros(multiplier - 1);
        BadCheckpointException.unless(multiplier > 0 && bits - shifts[axis] <= BITS, "its axes do not suit the data");
        meter.spend((bits < Long.SIZE - 1 ? 2L : 2L * Meter.BIG) * size);
        for (int i = 0; i < size; i++) {
            coordinates[i * count + axis] = bits < Long.SIZE - 1
                    ? (int) ((column.low(i) * multiplier) >> Math.min(Long.SIZE - 1, shifts[axis]))
                    : column.get(i)
                            .multiply(BigInteger.valueOf(multiplier))
                            .shiftRight(shifts[axis])
                            .intValue();
        }
    }

    private int[] numberRounded(Meter meter) {
        List<IntegerColumn> rounded = IntStream.range(0, count)
                .filter(axis -> rounding[axis] > 0)
                .mapToObj(axis -> IntegerColumn.of(axis, columns.get(axis), BigFraction.ONE))
                .toList();
        int[] numbers = new int[size];
        if (!rounded.isEmpty()) {
            DistinctPoints groups = DistinctPoints.by(rounded, size, meter);
            for (int group = 0; group < groups.count(); group++) {
                for (int at = groups.start()[group]; at < groups.start()[group + 1]; at++) {
                    numbers[groups.rows()[at]] = group;
                }
            }
        }
        return numbers;
    }

    /** A point as (1, its values in the sheared columns). An <i>exact</i> neuron is a vector on these. */
    BigInteger[] exact(int point) {
        return IndependentColumns.withOne(columns, point);
    }

    /** The exact neuron that fires where the coordinates along some axes, times their weights, exceed a threshold. */
    BigInteger[] neuron(int[] axes, long[] weights, long threshold) {
        int common = Arrays.stream(shifts).max().orElse(0);
        BigInteger[] neuron = new BigInteger[count + 1];
        Arrays.fill(neuron, BigInteger.ZERO);
        neuron[0] = BigInteger.valueOf(-threshold).shiftLeft(common);
        for (int k = 0; k < axes.length; k++) {
            neuron[axes[k] + 1] =
                    BigInteger.valueOf(weights[k] * multipliers[axes[k]]).shiftLeft(common - shifts[axes[k]]);
        }
        return neuron;
    }

    /** An exact neuron on the table's own columns. */
    BigFraction[] unsheared(BigInteger[] neuron) {
        BigInteger[] plain = new BigInteger[count + 1];
        Arrays.fill(plain, BigInteger.ZERO);
        plain[0] = neuron[0];
        for (int axis = 0; axis < count; axis++) {
            for (int j = 0; j < count; j++) {
                plain[j + 1] = plain[j + 1].add(neuron[axis + 1].multiply(mixtures[axis][j]));
            }
        }
        return Arrays.stream(plain).map(BigFraction::of).toArray(BigFraction[]::new);
    }
}
