/**
 * What the two searches for one classifying neuron share: the labelled points, and a depth-first runner. Weights are
 * rounded down for bounds, and every neuron is scored exactly.
 */
package dev.stepnet.method.neuron;
