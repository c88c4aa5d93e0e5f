package dev.stepnet.geometry.cone;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Rounding;
import dev.stepnet.work.Meter;
import java.util.Arrays;

/** Lengths and angles in coordinates where the points have unit covariance. They guide choices and decide nothing. */
final class Whitening {
    private static final int SAMPLE = 4096;

    private final double[] coordinates;
    private final int dimension;
    private final int size;
    private final double[] factor;
    private final float[] inverseLength;

    Whitening(double[] coordinates, int[] pointShift, int dimension, Meter meter) {
        this.coordinates = coordinates;
        this.dimension = dimension;
        size = pointShift.length;
        double[] gram = new double[Cholesky.size(dimension)];
        for (int point = 0; point < size; point++) {
            meter.spend(gram.length);
            // Undoes the scaling of each point, except that far outliers stay drawn in.
            double weight = Rounding.scale(1, 2 * Math.max(-5, Math.min(5, pointShift[point])));
            Cholesky.addOuter(gram, 0, coordinates, point * dimension, dimension, weight);
        }
        factor = Cholesky.factorWithRidge(gram, dimension, 1e-13);
        inverseLength = new float[size];
        for (int point = 0; point < size; point++) {
            meter.spend(gram.length);
            double[] white = white(point);
            inverseLength[point] = (float) (1 / Math.sqrt(dot(white, white)));
        }
    }

    double[] white(int point) {
        double[] white = Arrays.copyOfRange(coordinates, point * dimension, (point + 1) * dimension);
        Cholesky.forward(factor, dimension, white);
        return white;
    }

    double inverseLength(int point) {
        return inverseLength[point];
    }

    double length(double[] ray) {
        double sum = 0;
        for (int j = 0; j < dimension; j++) {
            double entry = 0;
            for (int i = j; i < dimension; i++) {
                entry += factor[Cholesky.at(i, j)] * ray[i];
            }
            sum += entry * entry;
        }
        return Math.sqrt(sum);
    }

    /** As many points as dimensions, each as far in angle from the span of those before it as a sample allows. */
    int[] spread(Meter meter) {
        int count = Math.min(size, SAMPLE);
        int[] points = new int[count];
        double[][] rest = new double[count][];
        for (int i = 0; i < count; i++) {
            points[i] = (int) ((long) i * size / count);
            rest[i] = white(points[i]);
        }
        int[] chosen = new int[dimension];
        for (int k = 0; k < dimension; k++) {
            meter.spend(4L * count * dimension);
            int best = 0;
            double bestScore = -1;
            for (int i = 0; i < count; i++) {
                double left = Math.sqrt(dot(rest[i], rest[i]));
                // The first point is the most central one, and so the shortest.
                double score = k == 0 ? Math.abs(rest[i][0]) / left : left * inverseLength[points[i]];
                if (score > bestScore) {
                    bestScore = score;
                    best = i;
                }
            }
            chosen[k] = points[best];
            double[] axis = rest[best].clone();
            for (double[] vector : rest) {
                project(vector, axis);
            }
        }
        return chosen;
    }

    /** Picks so many of the candidates that look independent, or returns fewer. */
    int[] independent(int[] candidates, int count) {
        int[] chosen = new int[count];
        double[][] axes = new double[count][];
        int found = 0;
        for (int i = 0; i < candidates.length && found < count; i++) {
            int point = candidates[i];
            double[] rest = Arrays.copyOfRange(coordinates, point * dimension, (point + 1) * dimension);
            for (int k = 0; k < found; k++) {
                project(rest, axes[k]);
            }
            if (dot(rest, rest) > 1e-18) {
                axes[found] = rest;
                chosen[found++] = point;
            }
        }
        return found == count ? chosen : Arrays.copyOf(chosen, found);
    }

    private static void project(double[] vector, double[] axis) {
        double share = dot(vector, axis) / dot(axis, axis);
        for (int j = 0; j < vector.length; j++) {
            vector[j] -= share * axis[j];
        }
    }

    static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int j = 0; j < a.length; j++) {
            sum += a[j] * b[j];
        }
        return sum;
    }
}
