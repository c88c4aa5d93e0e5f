package dev.stepnet.method.neuron;

import dev.stepnet.exact.Cholesky;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Integers;
import dev.stepnet.work.Meter;
import java.util.Arrays;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The points as vectors (1, x) in doubles: whitened, of length 1, and negated where the neuron should be silent. A neuron
 * then gets a point right if their product is positive. These guide linear programs, and decide nothing.
 */
public final class UnitVectors {
    /** Each round draws in the outliers of the last, which would otherwise crowd the rest into a narrow cone. */
    private static final int ROUNDS = 3;

    private final int dimension;

    /** One array for each coordinate. */
    private final double[][] columns;

    private final int[] bits;
    private final double[][] factors = new double[ROUNDS][];

    UnitVectors(LabelledPoints points, Meter meter) {
        dimension = points.columns().size() + 1;
        bits = new int[dimension];
        double[][] vectors = new double[points.size()][dimension];
        for (int j = 1; j < dimension; j++) {
            bits[j] = points.columns().get(j - 1).values().typicalBits();
        }
        for (int point = 0; point < vectors.length; point++) {
            read(points, point, vectors[point]);
        }
        for (int round = 0; round < ROUNDS; round++) {
            double[] gram = new double[Cholesky.size(dimension)];
            for (double[] vector : vectors) {
                meter.spend(2L * gram.length);
                Cholesky.addOuter(gram, 0, vector, 0, dimension, 1);
            }
            factors[round] = Cholesky.factorWithRidge(gram, dimension, 1e-14);
            for (double[] vector : vectors) {
                Cholesky.forward(factors[round], dimension, vector);
                normalise(vector);
            }
        }
        columns = new double[dimension][vectors.length];
        for (int point = 0; point < vectors.length; point++) {
            for (int j = 0; j < dimension; j++) {
                columns[j][point] = points.isPositive(point) ? vectors[point][j] : -vectors[point][j];
            }
        }
    }

    private void read(LabelledPoints points, int point, double[] into) {
        int excess = 0;
        for (int j = 1; j < dimension; j++) {
            excess = Math.max(excess, points.columns().get(j - 1).values().bitLength(point) - bits[j]);
        }
        into[0] = Math.scalb(1.0, -excess);
        for (int j = 1; j < dimension; j++) {
            Integers column = points.columns().get(j - 1).values();
            into[j] = column.toDouble(point, bits[j] + excess);
        }
        normalise(into);
    }

    private static void normalise(double[] vector) {
        double squares = 0;
        for (double entry : vector) {
            squares += entry * entry;
        }
        double scale = 1 / Math.sqrt(squares);
        for (int j = 0; j < vector.length; j++) {
            vector[j] *= scale;
        }
    }

    /** The vectors of all points, by coordinate. */
    public double[][] copy() {
        return Arrays.stream(columns).map(double[]::clone).toArray(double[][]::new);
    }

    /** The same for some of the points. */
    public double[][] select(int[] points) {
        double[][] some = new double[dimension][points.length];
        for (int j = 0; j < dimension; j++) {
            for (int i = 0; i < points.length; i++) {
                some[j][i] = columns[j][points[i]];
            }
        }
        return some;
    }

    /** Restates a neuron on (1, the columns' integers). */
    public BigFraction[] neuron(double[] weights) {
        double[] plain = Arrays.copyOf(weights, dimension);
        for (int round = ROUNDS - 1; round >= 0; round--) {
            Cholesky.backward(factors[round], dimension, plain);
        }
        BigFraction[] neuron = new BigFraction[dimension];
        Arrays.setAll(
                neuron,
                j -> BigFraction.from(Double.isFinite(plain[j]) ? plain[j] : 0).divide(Fractions.powerOfTwo(bits[j])));
        return neuron;
    }
}
