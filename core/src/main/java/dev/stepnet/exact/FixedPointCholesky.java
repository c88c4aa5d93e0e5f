package dev.stepnet.exact;

import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A Cholesky factor of some columns of an exact Gram matrix, rounded to a chosen number of binary places and never above
 * the matrix. It grows a column at a time.
 *
 * <p>Powers of two scale the matrix to an S whose diagonal is below 1. Dot products are exact, so the only errors in an
 * entry of L L^T come from cutting off S and one quotient. Together they are at most one unit in the last place. Taking
 * as many units off the diagonal as the matrix has columns therefore makes S - L L^T diagonally dominant, and so
 * positive semidefinite. This holds however ill-conditioned the matrix is; too few places only make a pivot fail.
 */
final class FixedPointCholesky {
    /** Entries of the factor are about 1 at most. This leaves them room for what rounding adds. */
    private static final int WHOLE_BITS = 2;

    private final BigInteger[][] gram;
    private final int places;
    private final Meter meter;
    private final List<Projection> rows = new ArrayList<>();

    /** A factor of no columns yet, whose entries have so many {@link Limbs}. */
    FixedPointCholesky(BigInteger[][] gram, int limbs, Meter meter) {
        this.gram = gram;
        this.places = limbs * Limbs.BITS - WHOLE_BITS;
        this.meter = meter;
    }

    int places() {
        return places;
    }

    /** The columns that were kept, in that order. */
    int[] columns() {
        return rows.stream().mapToInt(row -> row.column).toArray();
    }

    /** The power of two that is above a column's norm, and at most twice it. */
    private int exponent(int column) {
        return (gram[column][column].bitLength() + 1) / 2;
    }

    /** An entry of S, rounded down to twice the places. */
    private BigInteger scaled(int i, int j) {
        return gram[i][j].shiftLeft(2 * places - exponent(i) - exponent(j));
    }

    /** Projects a column on those that were kept. Null if the places are too few for that. */
    @Nullable
    Projection project(int column) {
        int size = rows.size();
        BigInteger[] entries = new BigInteger[size];
        Limbs row = new Limbs(size, places + WHOLE_BITS);
        for (int j = 0; j < size; j++) {
            Projection earlier = rows.get(j);
            meter.spend(row.cost(earlier.row, j) + 8L * Meter.BIG);
            entries[j] = scaled(column, earlier.column)
                    .subtract(row.dot(earlier.row, j))
                    .divide(earlier.diagonal);
            if (entries[j].bitLength() > places + WHOLE_BITS) {
                return null;
            }
            row.set(j, entries[j]);
        }
        BigInteger margin = BigInteger.valueOf(gram.length).shiftLeft(places);
        BigInteger pivot = scaled(column, column).subtract(margin).subtract(row.dot(row, size));
        return new Projection(column, entries, row, pivot.max(BigInteger.ZERO));
    }

    /** A column beside those that were kept before it: the next row of the factor. */
    final class Projection {
        private final int column;
        private final BigInteger[] entries;
        private final Limbs row;
        private final BigInteger pivot;
        private final BigInteger diagonal;

        private Projection(int column, BigInteger[] entries, Limbs row, BigInteger pivot) {
            this.column = column;
            this.entries = entries;
            this.row = row;
            this.pivot = pivot;
            this.diagonal = pivot.sqrt();
        }

        /** Adds the column to the factor if it is certainly independent of those in it, which the result tells. */
        boolean keep() {
            return pivot.signum() > 0 && rows.add(this);
        }

        /**
         * A lower bound on the squared distance from the column to the span of those kept. A residual is a vector v whose
         * last entry is 1, and v.S v is at least the square of L^T v, whose last entry is the root of the pivot.
         */
        BigFraction squaredDistance() {
            return Fractions.powerOfTwo(2 * (exponent(column) - places)).multiply(pivot);
        }

        /** Roughly the coefficients of the projection, for every column of the matrix. They are only a suggestion. */
        Approximation[] coefficients() {
            Approximation[] all = new Approximation[gram.length];
            Arrays.fill(all, new Approximation(BigInteger.ZERO, 0));
            BigInteger[] rest = new BigInteger[entries.length];
            Arrays.setAll(rest, j -> entries[j].shiftLeft(places));
            for (int i = rest.length - 1; i >= 0; i--) {
                Projection kept = rows.get(i);
                meter.spend(2L * Meter.BIG * (i + 4));
                BigInteger value = rest[i].divide(kept.diagonal);
                // The last quarter of the places is taken for noise, so that a coefficient of 0 comes out as 0.
                int noise = places / 4;
                all[kept.column] = new Approximation(
                        value.shiftRight(noise - 1).add(BigInteger.ONE).shiftRight(1),
                        exponent(column) - exponent(kept.column) - places + noise);
                for (int j = 0; j < i; j++) {
                    rest[j] = rest[j].subtract(kept.entries[j].multiply(value));
                }
            }
            return all;
        }
    }

    /** The number {@code digits x 2^exponent}, whose last digit is in doubt. */
    record Approximation(BigInteger digits, int exponent) {
        BigFraction value() {
            return Fractions.powerOfTwo(exponent).multiply(digits);
        }

        /** The first convergent of the continued fraction that the doubt allows. */
        BigFraction simplest() {
            BigInteger doubt = BigInteger.ONE.shiftLeft(Math.max(0, exponent));
            BigInteger[] earlier = {
                BigInteger.ZERO, BigInteger.ONE, digits.abs().multiply(doubt)
            };
            BigInteger[] latest = {BigInteger.ONE, BigInteger.ZERO, BigInteger.ONE.shiftLeft(Math.max(0, -exponent))};
            // Each is a numerator, a denominator, and the remainder of Euclid's algorithm, which measures their error.
            do {
                BigInteger[] division = earlier[2].divideAndRemainder(latest[2]);
                BigInteger[] next = {
                    division[0].multiply(latest[0]).add(earlier[0]),
                    division[0].multiply(latest[1]).add(earlier[1]),
                    division[1]
                };
                earlier = latest;
                latest = next;
            } while (latest[2].compareTo(doubt.multiply(latest[1])) > 0);
            return BigFraction.of(digits.signum() < 0 ? latest[0].negate() : latest[0], latest[1]);
        }
    }
}
