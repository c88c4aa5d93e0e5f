package dev.stepnet.inference;

import dev.stepnet.table.IntegerColumn;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A linear function of one region's law.
 *
 * @param factors of the intercept, and of the slope of each regressor and common column
 */
record Contrast(int cell, BigFraction[] factors) {
    /** The same function of a law that is stated on (1, these columns' integers). */
    BigFraction[] on(List<IntegerColumn> columns) {
        BigFraction[] restated = factors.clone();
        for (int j = 1; j < restated.length; j++) {
            IntegerColumn column = columns.get(j - 1);
            restated[j] =
                    factors[j].subtract(factors[0].multiply(column.offset())).divide(column.unit());
        }
        return restated;
    }
}
