package dev.stepnet.method.tree;

import dev.stepnet.objective.Estimate;

/** A bound under a convex loss that keeps something for each occupied cell. Its memo begins with the guess at the loss. */
abstract class CellBound implements NodeBound {
    final Occupancy occupancy;
    private final Estimate estimate;

    CellBound(Occupancy occupancy, Estimate estimate) {
        this.occupancy = occupancy;
        this.estimate = estimate;
    }

    @Override
    public final Estimate estimate() {
        return estimate;
    }

    @Override
    public double[] memo() {
        return new double[] {estimate.upper()};
    }
}
