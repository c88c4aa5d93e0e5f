package dev.stepnet.objective;

import dev.stepnet.work.Meter;

/** The loss of a cell's rows as a function of its level. It is immutable. */
public interface CellCost extends LevelCost {
    /** The cost with more rows, given by their {@link BinnedPoints#add histogram}, which is used up. */
    CellCost plus(double[] histogram, Meter meter);

    /** Rows of bin b pull the best level up if 2 b is above this, and down if it is below. */
    int split(double tilt);

    /**
     * Prices for rows that may join the cell. Any of them together raise the least tilted cost by at least the sum of
     * their prices. Rows that pull opposite ways cannot both gain from one move of the level, so each side may count on
     * the whole cost of moving it.
     *
     * @param down above the weight of all such rows that pull the level down
     * @param up the same for those that pull it up
     * @return for each bin, the factors of a row's weight and of its weight x target
     */
    double[] prices(double tilt, double down, double up, Meter meter);

    long bytes();
}
