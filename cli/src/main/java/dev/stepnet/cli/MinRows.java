package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The value of {@code --min-rows}: a count, or a percentage of rows that are not counted yet. */
record MinRows(BigDecimal amount, boolean percent) {
    static MinRows parse(String text) {
        boolean percent = text.endsWith("%");
        return new MinRows(
                OptionValues.number(
                        "--min-rows",
                        text,
                        percent ? text.substring(0, text.length() - 1) : text,
                        percent
                                ? share -> share.signum() > 0 && share.compareTo(BigDecimal.valueOf(100)) <= 0
                                : OptionValues.wholeFromOneTo(Integer.MAX_VALUE),
                        "a number of rows from 1, or a share of them up to 100%"),
                percent);
    }

    int of(int rows) {
        int least = percent
                ? amount.multiply(BigDecimal.valueOf(rows, 2))
                        .setScale(0, RoundingMode.CEILING)
                        .intValueExact()
                : amount.intValueExact();
        if (least > rows) {
            throw new BadInputException(
                    "--min-rows " + Decimals.plain(amount) + " is more than the number of usable rows, " + rows);
        }
        return least;
    }
}
