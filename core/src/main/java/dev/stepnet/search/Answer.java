package dev.stepnet.search;

import dev.stepnet.output.Draft;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a set of networks after some work on it.
 *
 * @param lower no network of the set has a smaller loss; null if the set is empty
 * @param best the best network found, if it may be below the cutoff
 * @param finished false if more work would raise the bound
 */
record Answer(@Nullable BigFraction lower, @Nullable Found best, boolean finished) {
    /** A network with about this loss. */
    record Found(Draft draft, BigFraction loss) {}
}
