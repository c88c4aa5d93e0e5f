package dev.stepnet.objective;

/** A loss under constant laws, for which a histogram of each cell's targets can stand in for its rows. */
public interface LevelLoss {
    int bins();

    int bin(int row);

    /** What a histogram sums besides the weight and the scaled target: by default, that target's square. */
    default double secondMoment(double weight, double target) {
        return weight * target * target;
    }

    /** The cost of a cell without rows. */
    CellCost empty();

    /** The most that rounding can have added to a sum of costs and prices, which took so many additions of cells. */
    double margin(double bound, int additions);

    /** The part of such a sum that is proved. */
    default double proven(double bound, int additions) {
        double rest = bound - margin(bound, additions);
        return rest > 0 ? rest : 0;
    }
}
