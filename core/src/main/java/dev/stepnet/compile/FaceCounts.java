package dev.stepnet.compile;

import java.math.BigInteger;

/**
 * The size of a polyhedral complex on whose faces a function is affine.
 *
 * @param complex which one, in words
 * @param faces of every dimension
 * @param pieces the faces of full dimension
 * @param complete false if the counts are only lower bounds
 */
public record FaceCounts(String complex, BigInteger faces, BigInteger pieces, boolean complete) {}
