/**
 * The search for one classifying neuron by boxes of weights, bounded by a flow between conflicting points. It computes in
 * integers. Columns with too many digits are rounded, and every comparison then allows for that.
 */
package dev.stepnet.method.box;
