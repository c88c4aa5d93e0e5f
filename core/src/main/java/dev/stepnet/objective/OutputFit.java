package dev.stepnet.objective;

import dev.stepnet.problem.NetworkWeights;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * An output layer for given cells, as a network without layers.
 *
 * @param lower no output layer has a smaller loss on these cells
 * @param upper about the loss of this one
 */
public record OutputFit(NetworkWeights network, BigFraction lower, BigFraction upper) {}
