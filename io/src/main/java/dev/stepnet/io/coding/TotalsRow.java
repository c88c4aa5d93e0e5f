package dev.stepnet.io.coding;

import dev.stepnet.data.Column;
import dev.stepnet.exact.Rounding;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;

/** A last row of totals may have no label, or one in any language, but it adds up. */
final class TotalsRow {
    /** Among fewer values, the last may be the sum of the others by chance. */
    private static final int FEWEST_ADDED = 4;

    /** Published totals are rounded apart from their parts. */
    private static final double ROUNDING = 1e-3;

    private TotalsRow() {}

    static void note(Column target, IntToLongFunction lines, Consumer<String> notices) {
        int last = target.size() - 1;
        double sum = 0;
        int added = 0;
        for (int row = 0; row < last; row++) {
            double value = Rounding.toDouble(target.get(row));
            sum += value;
            added += value == 0 ? 0 : 1;
        }
        if (added >= FEWEST_ADDED && Math.abs(target.get(last).doubleValue() - sum) < ROUNDING * Math.abs(sum)) {
            notices.accept("The target on line " + lines.applyAsLong(last)
                    + " is the sum of those above it, but is read as data; remove the line if it holds totals.");
        }
    }
}
