/**
 * The best continuous broken line on one input. All moments are exact integers. Doubles bound the nodes of the search,
 * with every rounding towards safety, and each placement that they cannot rule out is solved in rationals.
 */
package dev.stepnet.method.knot;
