package dev.stepnet.problem;

import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The loss that is to be beaten, and by how much to be worth a search.
 *
 * <p>A cutoff only decides where work goes. The bound of everything it discards is kept, so that no error in a loss
 * could make the global bound false.
 */
public record Cutoff(BigFraction incumbent, Tolerance tolerance) {
    /** A set of networks whose bound reaches this is discarded. */
    public BigFraction value() {
        return incumbent.subtract(tolerance.slack(incumbent));
    }

    public Cutoff at(BigFraction loss) {
        return new Cutoff(loss, tolerance);
    }
}
