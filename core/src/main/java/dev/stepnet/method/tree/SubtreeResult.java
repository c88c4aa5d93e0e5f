package dev.stepnet.method.tree;

import dev.stepnet.problem.NetworkWeights;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a set of networks after some work on it.
 *
 * @param lower no network of the set has a smaller loss; null if the set is empty
 * @param best the best network found, if it may be below the cutoff
 * @param finished false if more work would raise the bound
 */
public record SubtreeResult(
        @Nullable BigFraction lower, @Nullable Found best, boolean finished) {
    /** A network with about this loss. */
    public record Found(NetworkWeights network, BigFraction loss) {}
}
