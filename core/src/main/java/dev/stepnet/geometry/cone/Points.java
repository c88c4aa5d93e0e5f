package dev.stepnet.geometry.cone;

import dev.stepnet.codec.BadCheckpointException;
import dev.stepnet.exact.Integers;
import dev.stepnet.exact.Rounding;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.TooLarge;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Distinct integer vectors within one open halfspace, such as the rows (1, x), in coordinates of their own span. A
 * neuron is a vector u of that space, and fires on a point v when u.v > 0.
 *
 * <p>Each point is also held in doubles, scaled by powers of two (one for each column, then one for the point) to a
 * 1-norm of at most 1. Scaling changes no sign, and gives every determinant one absolute error bound.
 */
public final class Points {
    /** Beyond this rank a cone has too many rays for a search to make any progress. */
    public static final int MAX_DIMENSION = 32;

    final int size;
    final int dimension;
    final double[] coordinates;
    final int[] pointShift;
    final int[] columnShift;
    final Integers[] columns;
    final Whitening whitening;

    /** Independent points. Every search makes its first cuts along these. */
    final int[] basis;

    private final int[] kept;
    private final int ambient;

    /**
     * Takes the vectors by column.
     *
     * @throws TooLarge if their rank is above {@link #MAX_DIMENSION}
     */
    public Points(List<Integers> all, Meter meter) {
        this(all, new int[0], meter);
    }

    private Points(List<Integers> all, int[] firstCuts, Meter meter) {
        size = all.get(0).size();
        ambient = all.size();
        Span span = new Span(ambient, meter);
        // Sorted points begin with many that share coordinates; a coprime stride reaches full rank sooner.
        long stride = size % 7919 == 0 ? 1 : 7919;
        int[] independent = new int[Math.min(ambient, MAX_DIMENSION)];
        for (int i = 0; i < size && !span.isFull(); i++) {
            int point = (int) (i * stride % size);
            if (span.add(all.stream().map(column -> column.get(point)).toArray(BigInteger[]::new))) {
                if (span.rank() > MAX_DIMENSION) {
                    throw new TooLarge();
                }
                independent[span.rank() - 1] = point;
            }
        }
        kept = span.pivots();
        dimension = kept.length;
        columns = Arrays.stream(kept).mapToObj(all::get).toArray(Integers[]::new);
        columnShift = Arrays.stream(columns).mapToInt(Integers::typicalBits).toArray();
        coordinates = new double[Math.multiplyExact(size, dimension)];
        pointShift = new int[size];
        for (int point = 0; point < size; point++) {
            meter.spend(10L * dimension);
            scale(point);
        }
        whitening = new Whitening(coordinates, pointShift, dimension, meter);
        basis = firstCuts.length < dimension
                ? spread(Arrays.copyOf(independent, dimension), meter)
                : Arrays.copyOf(firstCuts, dimension);
        BadCheckpointException.unless(
                firstCuts.length < dimension || areIndependent(basis, meter), "its first cuts do not suit the data");
    }

    /** The points (1, x), for x given by column. */
    public static Points affine(int size, List<Integers> columns, Meter meter) {
        return affine(size, columns, new int[0], meter);
    }

    /** The same, with the basis that the first of some saved cuts make, if there are enough of them. */
    public static Points affine(int size, List<Integers> columns, int[] firstCuts, Meter meter) {
        long[] ones = new long[size];
        Arrays.fill(ones, 1);
        return new Points(
                IntStream.rangeClosed(0, columns.size())
                        .mapToObj(j -> j == 0 ? Integers.of(ones) : columns.get(j - 1))
                        .toList(),
                firstCuts,
                meter);
    }

    private void scale(int point) {
        int shift = Integer.MIN_VALUE;
        for (int j = 0; j < dimension; j++) {
            if (columns[j].signum(point) != 0) {
                shift = Math.max(shift, columns[j].bitLength(point) - columnShift[j]);
            }
        }
        double norm = 0;
        for (int j = 0; j < dimension; j++) {
            norm += Math.abs(columns[j].toDouble(point, columnShift[j] + shift));
        }
        pointShift[point] = shift + Math.getExponent(norm * (1 + (dimension + 2) * Rounding.EPSILON)) + 1;
        for (int j = 0; j < dimension; j++) {
            coordinates[point * dimension + j] = columns[j].toDouble(point, columnShift[j] + pointShift[point]);
        }
    }

    /** Points that are nearly orthogonal once whitened, if exact arithmetic confirms that they are independent. */
    private int[] spread(int[] fallback, Meter meter) {
        int[] chosen = whitening.spread(meter);
        return areIndependent(chosen, meter) ? chosen : fallback;
    }

    private boolean areIndependent(int[] points, Meter meter) {
        Span span = new Span(dimension, meter);
        return Arrays.stream(points).allMatch(point -> point < size && span.add(exact(point)));
    }

    public int[] basis() {
        return basis.clone();
    }

    public int size() {
        return size;
    }

    public int dimension() {
        return dimension;
    }

    BigInteger[] exact(int point) {
        BigInteger[] vector = new BigInteger[dimension];
        for (int j = 0; j < dimension; j++) {
            vector[j] = columns[j].get(point);
        }
        return vector;
    }

    /** Restates a neuron on all the columns that were given. */
    BigInteger[] lift(BigInteger[] neuron) {
        BigInteger[] lifted = new BigInteger[ambient];
        Arrays.fill(lifted, BigInteger.ZERO);
        for (int j = 0; j < dimension; j++) {
            lifted[kept[j]] = neuron[j];
        }
        return lifted;
    }
}
