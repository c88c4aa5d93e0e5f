package dev.stepnet.table;

import dev.stepnet.data.Column;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.ScaledIntegers;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import dev.stepnet.work.Sorting;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A column as integers: the value in a row is {@code offset + unit * values[row]}.
 *
 * @param index the key under which an {@link Affine} reads this column
 */
public record IntegerColumn(int index, Integers values, BigFraction unit, BigFraction offset) {
    private static final int MEDIAN_SAMPLE = 1001;

    public static IntegerColumn of(int index, Column column) {
        ScaledIntegers scaled = column.integers();
        return of(index, scaled.values(), Fractions.of(BigDecimal.ONE.movePointLeft(scaled.places())));
    }

    public static IntegerColumn of(int index, Integers values, BigFraction unit) {
        return new IntegerColumn(index, values, unit, BigFraction.ZERO);
    }

    public IntegerColumn select(int[] rows) {
        return new IntegerColumn(index, values.select(rows), unit, offset);
    }

    /** The same column counted from a typical value, so that doubles spend no digits on an offset. */
    public IntegerColumn centred() {
        int size = Math.min(values.size(), MEDIAN_SAMPLE);
        long rows = values.size();
        int[] order = Sorting.order(
                size, (a, b) -> values.compare((int) (a * rows / size), (int) (b * rows / size)), Meter.unlimited());
        return countedFrom(values.get((int) (order[size / 2] * rows / size)));
    }

    /** The same column, with one of its integers as the new 0. */
    public IntegerColumn countedFrom(BigInteger origin) {
        return new IntegerColumn(index, values.minus(origin), unit, offset.add(unit.multiply(origin)));
    }

    /** The integer over a power of two that brings the whole column within [-1, 1]. */
    public double scaled(int row) {
        return values.toDouble(row, values.bits());
    }

    /** What a step of 1 in {@link #scaled} is in the column's own units. */
    public BigFraction scaledUnit() {
        return unit.multiply(Fractions.powerOfTwo(values.bits()));
    }

    public BigFraction value(int row) {
        return offset.add(unit.multiply(values.get(row)));
    }

    /** Every value of a column that was made of decimals. */
    public BigDecimal[] decimals() {
        BigDecimal step = Fractions.round(unit, MathContext.UNLIMITED);
        BigDecimal start = Fractions.round(offset, MathContext.UNLIMITED);
        BigDecimal[] decimals = new BigDecimal[values.size()];
        Arrays.setAll(decimals, row -> start.add(step.multiply(new BigDecimal(values.get(row)))));
        return decimals;
    }

    /** The vector (1, integers) of one row. */
    public static BigInteger[] row(List<IntegerColumn> features, int row) {
        BigInteger[] vector = new BigInteger[features.size() + 1];
        vector[0] = BigInteger.ONE;
        for (int j = 0; j < features.size(); j++) {
            vector[j + 1] = features.get(j).values.get(row);
        }
        return vector;
    }

    /** Restates coefficients on (1, integers) in the columns' own units. */
    public static Affine affine(List<IntegerColumn> features, BigFraction[] coefficients) {
        Map<Integer, BigFraction> weights = new HashMap<>();
        BigFraction bias = coefficients[0];
        for (int j = 0; j < features.size(); j++) {
            IntegerColumn feature = features.get(j);
            BigFraction weight = coefficients[j + 1].divide(feature.unit);
            weights.put(feature.index, weight);
            bias = bias.subtract(weight.multiply(feature.offset));
        }
        return Affine.of(weights, bias);
    }

    /** Restates coefficients on (1, {@link #scaled} values) in the columns' own units. */
    public static Affine affine(List<IntegerColumn> features, double[] coefficients) {
        BigFraction[] exact = new BigFraction[features.size() + 1];
        for (int j = 0; j < exact.length; j++) {
            exact[j] = BigFraction.from(coefficients[j])
                    .divide(Fractions.powerOfTwo(
                            j == 0 ? 0 : features.get(j - 1).values.bits()));
        }
        return affine(features, exact);
    }

    /** The columns that a function reads. */
    public static List<IntegerColumn> readBy(Affine function, List<IntegerColumn> features) {
        List<IntegerColumn> read = new ArrayList<>(features);
        read.removeIf(feature -> !function.weights().containsKey(feature.index));
        return read;
    }

    /** The inverse of {@link #affine(List, BigFraction[])}, for a function that reads only these columns. */
    public static BigFraction[] coefficients(List<IntegerColumn> features, Affine function) {
        BigFraction[] coefficients = new BigFraction[features.size() + 1];
        coefficients[0] = function.bias();
        for (int j = 0; j < features.size(); j++) {
            IntegerColumn feature = features.get(j);
            BigFraction weight = function.weights().getOrDefault(feature.index, BigFraction.ZERO);
            coefficients[j + 1] = weight.multiply(feature.unit);
            coefficients[0] = coefficients[0].add(weight.multiply(feature.offset));
        }
        return coefficients;
    }

    /** Compares two rows by each column in turn. */
    public static int compareRows(IntegerColumn[] features, int a, int b) {
        for (IntegerColumn feature : features) {
            int order = feature.values.compare(a, b);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
