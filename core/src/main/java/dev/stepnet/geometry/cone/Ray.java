package dev.stepnet.geometry.cone;

import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.exact.Span;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An extreme ray of a cone: the cross product of the points on which it is zero. This class answers every question of
 * side, exactly, in up to three steps: doubles with a proven error bound; longs that wrap, which are exact once the
 * doubles have shown the value to be below 2^63; and big integers.
 */
public final class Ray {
    /** The entries of a ray in doubles must exceed its error by this factor, or it is made from exact ones. */
    private static final double LEAST_ACCURACY = 1e5;

    /** The ray in the points' scaled coordinates, divided by 2^exponent. */
    final double[] approximate;

    /** Bounds the error of {@link #value}. */
    final double error;

    private final Points points;
    private final int exponent;
    private final int[] zeros;
    private final int witness;
    private final int orientation;
    private final double inverseLength;
    private volatile long @Nullable [] wrapped;
    private volatile BigInteger @Nullable [] exact;

    private Ray(
            Points points,
            double[] approximate,
            double error,
            int exponent,
            int[] zeros,
            int witness,
            int orientation) {
        this.points = points;
        this.approximate = approximate;
        this.error = error;
        this.exponent = exponent;
        this.zeros = zeros;
        this.witness = witness;
        this.orientation = orientation;
        inverseLength = Math.max(1e-60, Math.min(1e60, 1 / points.whitening.length(approximate)));
    }

    /**
     * The ray that is zero on some points, whose rank is one below the dimension, and strictly within one cut.
     *
     * @param witness that cut, as coded by {@link Cone#cut}
     */
    static Ray through(Points points, int[] zeros, int witness, Meter meter) {
        int m = points.dimension;
        if (m <= CrossProduct.MAX_DIMENSION) {
            int[] rows = zeros.length == m - 1 ? zeros : points.whitening.independent(zeros, m - 1);
            Ray quick = rows.length == m - 1 ? inDoubles(points, rows, witness) : null;
            if (quick != null) {
                meter.spend(50 + m * (1L << m));
                return quick;
            }
        }
        BigInteger[] exact = crossProduct(points, zeros, witness, meter);
        int exponent = Integer.MIN_VALUE;
        for (int j = 0; j < m; j++) {
            if (exact[j].signum() != 0) {
                exponent = Math.max(exponent, exact[j].abs().bitLength() + points.columnShift[j]);
            }
        }
        double[] approximate = new double[m];
        long[] wrapped = new long[m];
        for (int j = 0; j < m; j++) {
            approximate[j] = Rounding.toDouble(exact[j], exponent - points.columnShift[j]);
            wrapped[j] = exact[j].longValue();
        }
        Ray ray = new Ray(points, approximate, (m + 4) * Rounding.EPSILON, exponent, zeros, witness, 1);
        ray.wrapped = wrapped;
        ray.exact = exact;
        return ray;
    }

    private static @Nullable Ray inDoubles(Points points, int[] rows, int witness) {
        int m = points.dimension;
        double[] cross = CrossProduct.approximate(points, rows);
        double error = CrossProduct.roundings(m) * Rounding.EPSILON;
        double side = dot(cross, points, Cone.point(witness));
        double largest = 0;
        int exponent = 0;
        for (int j = 0; j < m; j++) {
            largest = Math.max(largest, Math.abs(cross[j]));
            exponent += points.columnShift[j] + (j < m - 1 ? points.pointShift[rows[j]] : 0);
        }
        if (Math.abs(side) <= error || largest < LEAST_ACCURACY * error) {
            return null;
        }
        int orientation = (side > 0) == Cone.fires(witness) ? 1 : -1;
        for (int j = 0; j < m; j++) {
            cross[j] *= orientation;
        }
        return new Ray(points, cross, error, exponent, rows, witness, orientation);
    }

    private static BigInteger[] crossProduct(Points points, int[] zeros, int witness, Meter meter) {
        int m = points.dimension;
        Span span = new Span(m, meter);
        for (int i = 0; span.rank() < m - 1; i++) {
            span.add(points.exact(zeros[i]));
        }
        int free = 0;
        while (span.isPivot(free)) {
            free++;
        }
        BigInteger[] normal = span.normal(free);
        if ((Integers.dot(normal, points.exact(Cone.point(witness))).signum() > 0) != Cone.fires(witness)) {
            Arrays.setAll(normal, j -> normal[j].negate());
        }
        return normal;
    }

    private static double dot(double[] vector, Points points, int point) {
        double[] coordinates = points.coordinates;
        int start = point * vector.length;
        // Unrolled by hand, because the JIT's loops cost more to enter than these few products.
        int m = vector.length;
        double sum = vector[0] * coordinates[start];
        if (m < 3) {
            return m == 1 ? sum : sum + vector[1] * coordinates[start + 1];
        }
        sum += vector[1] * coordinates[start + 1] + vector[2] * coordinates[start + 2];
        if (m < 5) {
            return m == 3 ? sum : sum + vector[3] * coordinates[start + 3];
        }
        sum += vector[3] * coordinates[start + 3] + vector[4] * coordinates[start + 4];
        if (m < 7) {
            return m == 5 ? sum : sum + vector[5] * coordinates[start + 5];
        }
        sum += vector[5] * coordinates[start + 5] + vector[6] * coordinates[start + 6];
        for (int j = 7; j < m; j++) {
            sum += vector[j] * coordinates[start + j];
        }
        return sum;
    }

    /** The product with a point, up to a positive factor for each of the two, and within {@link #error}. */
    double value(int point) {
        return dot(approximate, points, point);
    }

    /** One over the length of {@link #approximate} once whitened, which only guides choices. */
    double inverseLength() {
        return inverseLength;
    }

    int signum(int point) {
        double value = value(point);
        return value > error ? 1 : value < -error ? -1 : exactSignum(point);
    }

    int exactSignum(int point) {
        // The true value is at most 2 x error, which is below 2^(its exponent + 2).
        if (Math.getExponent(error) + 2 + exponent + points.pointShift[point] >= Long.SIZE) {
            return Integers.dot(exact(), points.exact(point)).signum();
        }
        long[] vector = wrapped;
        if (vector == null) {
            vector = CrossProduct.wrapped(points, zeros);
            wrapped = vector;
        }
        long sum = 0;
        for (int j = 0; j < vector.length; j++) {
            sum += vector[j] * points.columns[j].low(point);
        }
        return orientation * Long.signum(sum);
    }

    BigInteger[] exact() {
        BigInteger[] vector = exact;
        if (vector == null) {
            vector = crossProduct(points, zeros, witness, Meter.unlimited());
            exact = vector;
        }
        return vector;
    }

    /** The exact ray is about 2^this times as long as one of length 1 in the points' scaled coordinates. */
    int magnitude() {
        double largest = 0;
        for (double entry : approximate) {
            largest = Math.max(largest, Math.abs(entry));
        }
        return exponent + Math.getExponent(largest);
    }
}
