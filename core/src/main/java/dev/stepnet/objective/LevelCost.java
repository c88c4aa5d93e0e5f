package dev.stepnet.objective;

/**
 * A convex cost of one constant, its <i>level</i>. It is known through the least of cost - tilt x level, for each
 * <i>tilt</i> in a range that includes 0. That least is concave in the tilt, and its slope is minus the best level.
 */
public interface LevelCost {
    double leastTilt();

    double mostTilt();

    /** About the best level under a tilt. It is finite. */
    double level(double tilt);

    /** The least tilted cost from below, but for the rounding that {@link LevelLoss#proven} allows for. */
    double lower(double tilt);

    /** A guess at it from above. */
    default double upper(double tilt) {
        return lower(tilt);
    }

    /** Roughly how much tilt it takes to move the level. */
    double stiffness();
}
