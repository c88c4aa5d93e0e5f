package dev.stepnet.data;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A column that says how often each row occurred, once it has been checked. */
final class Counts {
    private final Column column;
    private final int[] values;
    private final int total;

    Counts(Column column) {
        this.column = column;
        values = new int[column.size()];
        int sum = 0;
        for (int row = 0; row < values.length; row++) {
            BigDecimal value = column.get(row);
            if (value.signum() <= 0 || value.scale() > 0) {
                throw new BadInputException("row " + (row + 1) + " has the count " + value
                        + ", which is no whole number from 1; leave out a row that did not occur");
            }
            if (value.compareTo(BigDecimal.valueOf(Limits.totalCount() - (long) sum)) > 0) {
                throw new BadInputException("the counts add up to more than the limit of " + Limits.totalCount());
            }
            values[row] = value.intValue();
            sum += values[row];
        }
        total = sum;
    }

    Column column() {
        return column;
    }

    int get(int row) {
        return values[row];
    }

    int total() {
        return total;
    }

    /** The weight of all the occurrences of each row. */
    Column times(@Nullable Column weightsOfOne) {
        if (weightsOfOne == null) {
            return column;
        }
        Column.Builder whole = Column.builder();
        for (int row = 0; row < values.length; row++) {
            whole.add(weightsOfOne.get(row).multiply(column.get(row)));
        }
        return whole.build();
    }
}
