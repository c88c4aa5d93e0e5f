package dev.stepnet.method.columns;

import dev.stepnet.lp.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The Cholesky factor of a Gram matrix whose vectors come and go. */
final class UpdatableCholesky {
    /**
     * The diagonal is raised by this share. A vector that depends on the others then gives a very long Newton step along
     * the dependence, which ends where some weight reaches zero: the exchange that the simplex method would make.
     */
    private static final double RIDGE = 1e-11;

    private final List<double[]> rows = new ArrayList<>();

    /** Adds a vector, given its products with those before it and then with itself. */
    void add(double[] products) {
        int last = rows.size();
        double[] row = products.clone();
        forward(row);
        double least = RIDGE * products[last] + Double.MIN_NORMAL;
        row[last] = Math.sqrt(Math.max(0, products[last] - Vectors.dot(row, row, last)) + least);
        rows.add(row);
    }

    /** Removes a vector. Rotations clear the entries that this leaves above the diagonal. */
    void remove(int place) {
        rows.remove(place);
        double[] cosines = new double[rows.size()];
        double[] sines = new double[rows.size()];
        for (int i = place; i < rows.size(); i++) {
            double[] row = rows.get(i);
            for (int j = place; j < i; j++) {
                double rotated = cosines[j] * row[j] + sines[j] * row[j + 1];
                row[j + 1] = cosines[j] * row[j + 1] - sines[j] * row[j];
                row[j] = rotated;
            }
            double length = Math.sqrt(row[i] * row[i] + row[i + 1] * row[i + 1]);
            cosines[i] = row[i] / length;
            sines[i] = row[i + 1] / length;
            row[i] = length;
            rows.set(i, Arrays.copyOf(row, i + 1));
        }
    }

    /** The Gram matrix's inverse times a vector. */
    double[] solve(double[] vector) {
        double[] result = vector.clone();
        forward(result);
        for (int i = rows.size() - 1; i >= 0; i--) {
            double[] row = rows.get(i);
            double entry = result[i] / row[i];
            result[i] = entry;
            for (int j = 0; j < i; j++) {
                result[j] -= entry * row[j];
            }
        }
        return result;
    }

    private void forward(double[] vector) {
        for (int i = 0; i < rows.size(); i++) {
            double[] row = rows.get(i);
            vector[i] = (vector[i] - Vectors.dot(row, vector, i)) / row[i];
        }
    }
}
