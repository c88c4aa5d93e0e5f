/**
 * A problem, one class for each loss, and the best output layer for given cells. Solvers may iterate in doubles, but a
 * lower bound comes from exact arithmetic or from a dual that is checked with safe rounding.
 */
package dev.stepnet.objective;
