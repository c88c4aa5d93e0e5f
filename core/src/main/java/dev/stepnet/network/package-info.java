/**
 * Threshold networks with exact weights, and their evaluation. A neuron on its wall does not fire, and no rounding
 * ever decides on which side a row lies.
 */
package dev.stepnet.network;
