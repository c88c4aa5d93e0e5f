package dev.stepnet.objective;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The columns of a design whose cells each sum some free laws. Every law has a constant and a slope for each regressor.
 * The slopes of the common columns follow the last law, and every cell has them once.
 */
public record LawLayout(int laws, int termSize, int lawSize) {
    public int columns() {
        return laws * termSize + lawSize - termSize;
    }

    /** The entry of a row's (1, regressors, common columns) that a column multiplies. */
    public int entry(int column) {
        return column < laws * termSize ? column % termSize : column - (laws - 1) * termSize;
    }

    /** The column of one law's coefficient of an entry. For a common column, the law makes no difference. */
    public int column(int law, int entry) {
        return (entry < termSize ? law : laws - 1) * termSize + entry;
    }

    /** The columns that are not zero in a cell, in ascending order if its laws are. */
    public int[] columnsOf(int[] used) {
        int[] columns = new int[used.length * termSize + lawSize - termSize];
        int own = used.length * termSize;
        Arrays.setAll(columns, k -> k < own ? column(used[k / termSize], k % termSize) : column(0, termSize + k - own));
        return columns;
    }

    /** A cell's whole law in doubles. */
    public double[] law(int[] used, double[] coefficients) {
        double[] law = new double[lawSize];
        for (int each : used) {
            for (int entry = 0; entry < termSize; entry++) {
                law[entry] += coefficients[column(each, entry)];
            }
        }
        for (int entry = termSize; entry < lawSize; entry++) {
            law[entry] = coefficients[column(0, entry)];
        }
        return law;
    }

    /** A cell's whole law, from the coefficients of all columns. */
    public BigFraction[] law(int[] used, IntFunction<BigFraction> coefficients) {
        BigFraction[] law = new BigFraction[lawSize];
        Arrays.fill(law, BigFraction.ZERO);
        for (int column : columnsOf(used)) {
            law[entry(column)] = law[entry(column)].add(coefficients.apply(column));
        }
        return law;
    }
}
