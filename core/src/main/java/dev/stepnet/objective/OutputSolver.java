package dev.stepnet.objective;

import dev.stepnet.work.Meter;
import org.apache.commons.numbers.fraction.BigFraction;

/** Finds the best laws of a block under one convex loss. */
interface OutputSolver {
    /**
     * Laws, and how near to the best they are.
     *
     * @param coefficients the weights of the integer design, giving the output less the target's offset
     * @param lower no laws have a smaller loss
     * @param upper about the loss of these
     */
    record Solution(BigFraction[] coefficients, BigFraction lower, BigFraction upper) {}

    /** A quick bound in doubles. */
    Estimate estimate(CoupledCells block, Meter meter);

    /** The same, for a solver that can gain from a guess at the laws. */
    default Estimate estimate(CoupledCells block, WarmStart start, Meter meter) {
        return estimate(block, meter);
    }

    /** The best laws, exactly or well within the loss's tolerance, however ill-conditioned the block. */
    Solution solve(CoupledCells block, Meter meter);
}
