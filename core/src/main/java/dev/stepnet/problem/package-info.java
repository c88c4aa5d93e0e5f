/**
 * The terms that all methods share: the class of networks with its options, the tolerance and the incumbent. All
 * comparisons are exact.
 */
package dev.stepnet.problem;
