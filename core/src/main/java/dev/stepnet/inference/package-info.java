/**
 * How sure a fit is: standard errors, the profile interval of a break, and the refits of the bootstrap and of the test
 * for a break.
 *
 * <p>Which coefficients the rows determine, which splits lie in a profile interval, and on which side of a statistic a
 * refit falls are all decided exactly. The sizes of standard errors are worked out in doubles, by orthogonal rotations.
 */
package dev.stepnet.inference;
