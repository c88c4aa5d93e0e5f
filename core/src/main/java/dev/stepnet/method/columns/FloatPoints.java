package dev.stepnet.method.columns;

import dev.stepnet.lp.Vectors;
import java.util.Arrays;

/**
 * Points in doubles.
 *
 * @param columns the coordinates by column, after a first column of ones
 */
record FloatPoints(double[][] columns) {
    int size() {
        return columns[0].length;
    }

    int inputs() {
        return columns.length - 1;
    }

    /** Writes each point's product with some weights, and returns the work of it. */
    long evaluate(double[] weights, double[] into) {
        Arrays.fill(into, weights[0]);
        long work = size();
        for (int j = 1; j < columns.length; j++) {
            Vectors.add(into, weights[j], columns[j]);
            work += weights[j] == 0 ? 1 : size() / 2;
        }
        return work;
    }

    FloatPoints select(int[] points) {
        return new FloatPoints(
                Arrays.stream(columns).map(column -> select(column, points)).toArray(double[][]::new));
    }

    static double[] select(double[] values, int[] points) {
        return Arrays.stream(points).mapToDouble(point -> values[point]).toArray();
    }
}
