package dev.stepnet.io.model;

import dev.stepnet.io.text.Dates;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** How a column of dates or times becomes numbers: counted from the start of 1970-01-01, in UTC. */
public enum TimeScale {
    DAYS,
    SECONDS;

    /** {@code days} or {@code seconds}, as in a model file. */
    public String unit() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The number for a moment. Under {@link #DAYS} a moment counts as its day. */
    public BigDecimal ofSeconds(BigDecimal seconds) {
        return this == DAYS ? seconds.divide(Dates.DAY, 0, RoundingMode.FLOOR) : seconds;
    }

    /** The moment that a number stands for. */
    public BigDecimal seconds(BigDecimal value) {
        return this == DAYS ? value.multiply(Dates.DAY) : value;
    }

    /**
     * A whole number of days as {@code 2020-03-15}, and any other value as {@code 2020-03-15 12:00:00} with every
     * digit of its fraction. A value outside the years 1 to 9999 stays a number.
     */
    public String text(BigDecimal value) {
        BigDecimal seconds = seconds(value);
        if (!Dates.isInCalendar(seconds)) {
            return Decimals.plain(value);
        }
        return this == DAYS && Dates.isMidnight(seconds) ? Dates.day(seconds) : Dates.timestamp(seconds);
    }
}
