package dev.stepnet.table;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.network.Affine;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/** An affine function made ready for many rows: integers over one denominator, with a filter in doubles. */
public final class LinearForm {
    private final List<IntegerColumn> features;
    private final BigInteger[] numerators;
    private final BigInteger denominator;
    private final double[] approximate;
    private final double error;

    public LinearForm(Affine function, List<IntegerColumn> columns) {
        features = IntegerColumn.readBy(function, columns);
        BigFraction[] coefficients = IntegerColumn.coefficients(features, function);
        denominator = Fractions.commonDenominator(coefficients);
        numerators = Fractions.numerators(denominator, coefficients);
        int shift = 0;
        for (int j = 0; j < numerators.length; j++) {
            shift = Math.max(shift, numerators[j].bitLength() + bits(j));
        }
        approximate = new double[numerators.length];
        double norm = 0;
        for (int j = 0; j < numerators.length; j++) {
            approximate[j] = Rounding.toDouble(numerators[j], shift - bits(j));
            norm += Math.abs(approximate[j]);
        }
        error = (numerators.length + 4) * Rounding.EPSILON * norm + Rounding.TINY;
    }

    private int bits(int j) {
        return j == 0 ? 0 : features.get(j - 1).values().bits();
    }

    /** A fixed positive multiple of the value, within {@link #error()}. */
    public double approximate(int row) {
        double sum = approximate[0];
        for (int j = 1; j < approximate.length; j++) {
            sum += approximate[j] * features.get(j - 1).scaled(row);
        }
        return sum;
    }

    public double error() {
        return error;
    }

    public int signum(int row) {
        double value = approximate(row);
        return Math.abs(value) > error ? (value > 0 ? 1 : -1) : numerator(row).signum();
    }

    /** The rows, of the first {@code size}, on which the value is above 0. */
    public BitSet positiveRows(int size, Meter meter) {
        BitSet positive = new BitSet(size);
        for (int row = 0; row < size; row++) {
            meter.spend(4L * approximate.length);
            if (signum(row) > 0) {
                positive.set(row);
            }
        }
        return positive;
    }

    /** The exact value times {@link #denominator()}. */
    public BigInteger numerator(int row) {
        return Integers.dot(numerators, IntegerColumn.row(features, row));
    }

    public BigInteger denominator() {
        return denominator;
    }

    /** The work of one exact value, in {@code Meter.BIG} steps. */
    public int cost() {
        return numerators.length * (1 + denominator.bitLength() / 512);
    }
}
