package dev.stepnet.exact;

import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the columns of a table that are no affine function of those before them. */
public final class IndependentColumns {
    private static final long PRIME = Integer.MAX_VALUE;

    private IndependentColumns() {}

    /** The places of the independent columns, a column of ones being taken to come first. */
    public static int[] besideOnes(List<Integers> columns, int rows, Meter meter) {
        // A minor that is not 0 modulo a prime is not 0, so full rank needs no big integers.
        if (hasFullRankModuloPrime(columns, rows, meter)) {
            return IntStream.range(0, columns.size()).toArray();
        }
        Span span = new Span(columns.size() + 1, meter);
        for (int row = 0; row < rows && !span.isFull(); row++) {
            span.add(withOne(columns, row));
        }
        return Arrays.stream(span.pivots()).skip(1).map(pivot -> pivot - 1).toArray();
    }

    /** The vector (1, x) of one row. */
    public static BigInteger[] withOne(List<Integers> columns, int row) {
        BigInteger[] vector = new BigInteger[columns.size() + 1];
        vector[0] = BigInteger.ONE;
        for (int j = 1; j < vector.length; j++) {
            vector[j] = columns.get(j - 1).get(row);
        }
        return vector;
    }

    private static boolean hasFullRankModuloPrime(List<Integers> columns, int rows, Meter meter) {
        int order = columns.size() + 1;
        long[][] echelon = new long[order][];
        int rank = 0;
        for (int row = 0; row < rows && rank < order; row++) {
            meter.spend(3L * order * (rank + 1));
            long[] rest = new long[order];
            rest[0] = 1;
            for (int j = 1; j < order; j++) {
                Integers column = columns.get(j - 1);
                rest[j] = column.isSmall()
                        ? column.low(row) % PRIME
                        : column.get(row).mod(BigInteger.valueOf(PRIME)).longValue();
            }
            rank += join(echelon, rest) ? 1 : 0;
        }
        return rank == order;
    }

    /** Reduces a vector by rows that each begin at their own index, and keeps what is left of it, if anything is. */
    private static boolean join(long[][] echelon, long[] rest) {
        for (int j = 0; j < rest.length; j++) {
            long lead = rest[j];
            if (lead != 0 && echelon[j] == null) {
                echelon[j] = rest;
                return true;
            }
            for (int k = j; lead != 0 && k < rest.length; k++) {
                rest[k] = (rest[k] * echelon[j][j] - echelon[j][k] * lead) % PRIME;
            }
        }
        return false;
    }
}
