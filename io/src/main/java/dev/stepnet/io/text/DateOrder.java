package dev.stepnet.io.text;

import dev.stepnet.data.BadInputException;
import java.util.Arrays;
import java.util.Locale;

/** Which of the three numbers in a date such as 03/04/20 are its day, month and year. */
public enum DateOrder {
    DMY("day, month, year"),
    MDY("month, day, year"),
    YMD("year, month, day");

    private final String words;

    DateOrder(String words) {
        this.words = words;
    }

    public static DateOrder parse(String text) {
        return Arrays.stream(values())
                .filter(order -> order.name().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        OptionName.DATE_ORDER + " must be dmy, mdy or ymd, not " + Words.quote(text)));
    }

    /** As an option's value. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String words() {
        return words;
    }
}
