package dev.stepnet.exact;

import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The span of integer vectors, kept exactly as a basis of its orthogonal complement. This is Bareiss's elimination:
 * every entry is a minor of the vectors added, so nothing grows beyond a determinant.
 */
public final class Span {
    /** For each column that is no pivot, the normal that is zero on all other such columns. */
    private final BigInteger[][] normals;

    private final boolean[] pivot;
    private final Meter meter;
    private BigInteger determinant = BigInteger.ONE;
    private int rank;

    public Span(int dimension, Meter meter) {
        this.meter = meter;
        pivot = new boolean[dimension];
        normals = new BigInteger[dimension][dimension];
        for (int j = 0; j < dimension; j++) {
            Arrays.fill(normals[j], BigInteger.ZERO);
            normals[j][j] = BigInteger.ONE;
        }
    }

    /** Adds a vector, and says whether the span grew. The first possible column becomes its pivot. */
    public boolean add(BigInteger[] vector) {
        int dimension = pivot.length;
        int chosen = -1;
        BigInteger lead = BigInteger.ZERO;
        long size = 1L + determinant.bitLength() / 256;
        for (int j = 0; j < dimension; j++) {
            if (pivot[j]) {
                continue;
            }
            meter.spend(dimension + Meter.BIG * (rank + 1L) * size * size);
            BigInteger side = Integers.dot(normals[j], vector);
            if (chosen >= 0) {
                eliminate(normals[j], lead, normals[chosen], side);
            } else if (side.signum() != 0) {
                chosen = j;
                lead = side;
            }
        }
        if (chosen < 0) {
            return false;
        }
        for (int j = 0; j < chosen; j++) {
            if (!pivot[j]) {
                eliminate(normals[j], lead, normals[chosen], BigInteger.ZERO);
            }
        }
        pivot[chosen] = true;
        determinant = lead;
        rank++;
        return true;
    }

    private void eliminate(BigInteger[] normal, BigInteger lead, BigInteger[] spent, BigInteger side) {
        if (side.signum() == 0 && lead.equals(determinant)) {
            return;
        }
        for (int k = 0; k < normal.length; k++) {
            if (normal[k].signum() != 0 || spent[k].signum() != 0) {
                normal[k] = normal[k]
                        .multiply(lead)
                        .subtract(spent[k].multiply(side))
                        .divide(determinant);
            }
        }
    }

    public int rank() {
        return rank;
    }

    public boolean isFull() {
        return rank == pivot.length;
    }

    /** Columns on which the others depend linearly, throughout the span. */
    public int[] pivots() {
        return IntStream.range(0, pivot.length).filter(j -> pivot[j]).toArray();
    }

    public boolean isPivot(int column) {
        return pivot[column];
    }

    /** The normal whose entry is {@link #determinant()} in this column and 0 in every other that is no pivot. */
    public BigInteger[] normal(int column) {
        if (pivot[column]) {
            throw new IllegalStateException("column " + column + " does not depend on the others");
        }
        return normals[column].clone();
    }

    /** The minor on the pivot columns, up to sign. */
    public BigInteger determinant() {
        return determinant;
    }

    /** Reads the vectors as consistent equations, and solves the first columns for the right-hand side in a later one. */
    public BigFraction[] solve(int unknowns, int column) {
        BigInteger[] normal = normal(column);
        BigFraction[] solution = new BigFraction[unknowns];
        for (int j = 0; j < unknowns; j++) {
            meter.spend((long) Meter.BIG * determinant.bitLength());
            solution[j] = BigFraction.of(normal[j].negate(), determinant);
        }
        return solution;
    }
}
