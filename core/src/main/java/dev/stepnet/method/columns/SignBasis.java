package dev.stepnet.method.columns;

import dev.stepnet.lp.Vectors;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** A square matrix of +1 and -1, by columns whose set bits are the +1s, with its inverse in doubles. */
final class SignBasis<C extends BitColumn> {
    private final List<C> columns;
    private final int size;
    private double[][] inverse;

    /** Takes the steps: first the column of -1, then for each later row the column that is +1 from there on. */
    SignBasis(List<C> steps) {
        columns = new ArrayList<>(steps);
        size = steps.size();
        inverse = new double[size][size];
        inverse[0][0] -= 0.5;
        inverse[0][size - 1] -= 0.5;
        for (int k = 1; k < size; k++) {
            inverse[k][k - 1] = -0.5;
            inverse[k][k] = 0.5;
        }
    }

    List<C> columns() {
        return Collections.unmodifiableList(columns);
    }

    /** A row of the inverse. Not to be changed. */
    double[] row(int k) {
        return inverse[k];
    }

    /** The product of a vector with each of some columns, read as signs. */
    static double[] products(double[] vector, List<? extends BitColumn> columns) {
        double total = total(vector, vector.length);
        double[] products = BitColumn.products(vector, columns);
        Arrays.setAll(products, j -> 2 * products[j] - total);
        return products;
    }

    /** The matrix times some weights. */
    double[] times(double[] weights) {
        double total = total(weights, size);
        double[] sums = BitColumn.combine(weights, columns, size);
        Arrays.setAll(sums, i -> 2 * sums[i] - total);
        return sums;
    }

    private static double total(double[] values, int count) {
        double total = 0;
        for (int i = 0; i < count; i++) {
            total += values[i];
        }
        return total;
    }

    /** The weights that give a vector. */
    double[] solve(double[] vector) {
        double[] weights = new double[size];
        Arrays.setAll(weights, k -> Vectors.dot(inverse[k], vector, size));
        return weights;
    }

    double[] solve(BitColumn column) {
        double[] signs = new double[size];
        Arrays.setAll(signs, i -> column.has(i) ? 1 : -1);
        return solve(signs);
    }

    /** The vector that has these products with the columns. */
    double[] solveTransposed(double[] products) {
        double[] vector = new double[size];
        for (int k = 0; k < size; k++) {
            Vectors.add(vector, products[k], inverse[k]);
        }
        return vector;
    }

    /** Puts in a column, given the weights that make it of the present ones, and returns the one that it replaces. */
    C replace(int place, C column, double[] weights) {
        eliminate(inverse, place, weights);
        return columns.set(place, column);
    }

    private static void eliminate(double[][] rows, int place, double[] weights) {
        Vectors.scale(rows[place], 1 / weights[place]);
        for (int k = 0; k < rows.length; k++) {
            if (k != place) {
                Vectors.add(rows[k], -weights[k], rows[place]);
            }
        }
    }

    /** Inverts afresh by Gauss-Jordan elimination, which clears the error that the exchanges gathered. */
    void invert(Meter meter) {
        double[][] rows = new double[size][size];
        for (int i = 0; i < size; i++) {
            rows[i][i] = 1;
        }
        double[][] ordered = new double[size][];
        boolean[] taken = new boolean[size];
        double[] signs = new double[size];
        double[] weights = new double[size];
        for (int k = 0; k < size; k++) {
            meter.spend((long) size * size);
            C column = columns.get(k);
            Arrays.setAll(signs, i -> column.has(i) ? 1 : -1);
            int place = -1;
            for (int i = 0; i < size; i++) {
                weights[i] = Vectors.dot(rows[i], signs, size);
                if (!taken[i] && (place < 0 || Math.abs(weights[i]) > Math.abs(weights[place]))) {
                    place = i;
                }
            }
            eliminate(rows, place, weights);
            taken[place] = true;
            ordered[k] = rows[place];
        }
        inverse = ordered;
    }
}
