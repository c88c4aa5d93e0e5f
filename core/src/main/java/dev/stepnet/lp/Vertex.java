package dev.stepnet.lp;

/**
 * Where {@link Simplex} ended. Nothing here is guaranteed: a bound needs a check of the dual, or {@link ExactSimplex}.
 *
 * @param basis for each column, a row with residual zero, or -1
 */
public record Vertex(double[] x, double[] dual, int[] basis) {}
