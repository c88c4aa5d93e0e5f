/**
 * The search for one classifying neuron by covering infeasible sets. Linear programs in doubles suggest the sets and their
 * amounts. A set is confirmed before it counts, and a bound is summed with a margin for rounding.
 */
package dev.stepnet.method.cover;
