package dev.stepnet.method.columns;

import dev.stepnet.method.columns.ExactPricing.Price;
import dev.stepnet.work.Meter;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A convex problem over the halfspaces found so far. It is solved in doubles, which only suggest: {@link #bound} and
 * {@link #certify} are safe whatever their errors. A correlation is with a halfspace's signs, +1 inside and -1 outside.
 */
interface Master {
    /**
     * Takes in more halfspaces and solves again, perhaps roughly unless there are none. Returns false if the solution has
     * no room for all that would help.
     */
    boolean improve(List<HalfspaceColumn> columns, Meter meter);

    /** About the value of the present solution. */
    BigFraction estimate();

    /** The halfspaces of the present solution. */
    List<HalfspaceColumn> support();

    double[] duals();

    /** The present solution is optimal unless some halfspace's absolute correlation with the duals is above this. */
    double level();

    /** The duals as whole numbers that meet the dual problem's equations. */
    Duals exactDuals();

    /** A lower bound over all halfspaces, from these duals and their price, which need not be exact. */
    BigFraction bound(Duals duals, Price price);

    /** Works out the present solution exactly, and offers it to the incumbent. */
    void certify(Meter meter);
}
