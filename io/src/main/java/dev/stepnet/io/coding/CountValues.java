package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Limits;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;

/** What a column of counts may hold, in a training table and in a held-out one. */
final class CountValues {
    private CountValues() {}

    static boolean isCount(BigDecimal value) {
        return value.signum() >= 0 && value.stripTrailingZeros().scale() <= 0;
    }

    static String notACount(String text) {
        return "the count " + Words.quote(text) + " is not a whole number of 0 or more; for other numbers, use "
                + OptionName.WEIGHTS;
    }

    static Column requireFew(Column counts, String file, String name) {
        BigDecimal total = BigDecimal.ZERO;
        for (int row = 0; row < counts.size(); row++) {
            total = total.add(counts.get(row));
        }
        if (total.compareTo(BigDecimal.valueOf(Limits.totalCount())) > 0) {
            throw new BadInputException(file + ", column " + Words.quote(name)
                    + ": the counts add up to more than the limit of " + Limits.totalCount());
        }
        return counts;
    }
}
