package dev.stepnet;

import java.math.BigInteger;

/**
 * What the theorems of Khalife, Cheng and Basu promise for a function, given one polyhedral complex on whose faces it
 * is affine. That complex comes from the source, and need not be the smallest.
 */
public final class SizeBounds {
    private final String complex;
    private final BigInteger faces;
    private final BigInteger pieces;
    private final boolean complete;

    SizeBounds(String complex, BigInteger faces, BigInteger pieces, boolean complete) {
        this.complex = complex;
        this.faces = faces;
        this.pieces = pieces;
        this.complete = complete;
    }

    /** Which complex was counted, in words, such as "the arrangement of 4 hyperplanes". */
    public String complex() {
        return complex;
    }

    /** |P|: its faces of every dimension. */
    public BigInteger faces() {
        return faces;
    }

    /** p: its full-dimensional faces. */
    public BigInteger pieces() {
        return pieces;
    }

    /** False if the complex was too large to count to the end. Each number here is then "at least". */
    public boolean isComplete() {
        return complete;
    }

    /** Theorem 2.7: 3|P| neurons are enough for an exact network. */
    public BigInteger neurons() {
        return faces.multiply(BigInteger.valueOf(3));
    }

    /** Theorem 2.10: layers of width p(p - 1)/2 + 1 are enough for a network that is right almost everywhere. */
    public BigInteger almostEverywhereWidth() {
        return pieces.multiply(pieces.subtract(BigInteger.ONE)).shiftRight(1).add(BigInteger.ONE);
    }
}
