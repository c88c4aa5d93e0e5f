package dev.stepnet.objective;

import dev.stepnet.work.Meter;

/** The loss of a cell's rows as a function of its level. It is immutable. */
public interface CellCost extends LevelCost {
    /** The cost with more rows, given by their {@link BinnedPoints#add histogram}, which is used up. */
    CellCost plus(double[] histogram, Meter meter);

    /**
     * Prices for rows that may join the cell. Any of them together raise the least tilted cost by at least the sum of
     * their prices.
     *
     * @param reachable for each bin, at least the weight of all such rows
     * @return for each bin, the factors of a row's weight and of its weight x target
     */
    double[] prices(double tilt, double[] reachable, Meter meter);

    long bytes();
}
