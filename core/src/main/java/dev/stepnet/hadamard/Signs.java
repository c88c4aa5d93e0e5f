package dev.stepnet.hadamard;

import dev.stepnet.data.BadInputException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;

/** A square matrix of 1 and -1 whose rows are orthogonal. */
public final class Signs {
    /** Where each row is -1. */
    private final List<BitSet> negative = new ArrayList<>();

    private Signs(int order, BiPredicate<Integer, Integer> isNegative) {
        for (int row = 0; row < order; row++) {
            BitSet bits = new BitSet(order);
            for (int column = 0; column < order; column++) {
                bits.set(column, isNegative.test(row, column));
            }
            negative.add(bits);
        }
    }

    /** -1 where the binary digits of row and column have an odd inner product. */
    public static Signs sylvester(int order) {
        return new Signs(order, (row, column) -> Integer.bitCount(row & column) % 2 == 1);
    }

    /** The cyclic shifts of the register's sequence, under a first row and column of ones: Theorem 6. */
    public static Signs pseudoNoise(ShiftRegister register) {
        boolean[] bits = register.sequence();
        return new Signs(
                bits.length + 1, (row, column) -> row > 0 && column > 0 && bits[(row + column - 2) % bits.length]);
    }

    /** Refuses a matrix that is not Hadamard, counting rows and columns from 1. */
    public static Signs checked(int[][] matrix) {
        for (int row = 0; row < matrix.length; row++) {
            requireSigns(matrix[row], row, matrix.length);
        }
        Signs signs = new Signs(matrix.length, (row, column) -> matrix[row][column] < 0);
        for (int row = 1; row < matrix.length; row++) {
            for (int earlier = 0; earlier < row; earlier++) {
                signs.requireOrthogonal(earlier, row);
            }
        }
        return signs;
    }

    private static void requireSigns(int[] entries, int row, int order) {
        if (entries.length != order) {
            throw new BadInputException("the matrix is not square: it has " + order + " rows, but row " + (row + 1)
                    + " has length " + entries.length);
        }
        for (int column = 0; column < order; column++) {
            if (Math.abs(entries[column]) != 1) {
                throw new BadInputException("row " + (row + 1) + ", column " + (column + 1) + " is " + entries[column]
                        + "; each entry must be 1 or -1");
            }
        }
    }

    private void requireOrthogonal(int first, int second) {
        BitSet differences = (BitSet) negative.get(first).clone();
        differences.xor(negative.get(second));
        if (2 * differences.cardinality() != order()) {
            throw new BadInputException("the matrix is not Hadamard: rows " + (first + 1) + " and " + (second + 1)
                    + " differ in " + differences.cardinality() + " of " + order()
                    + " places, and any two rows must differ in exactly half");
        }
    }

    public int order() {
        return negative.size();
    }

    public int entry(int row, int column) {
        return negative.get(row).get(column) ? -1 : 1;
    }
}
