package dev.stepnet.io.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** Moments, as exact seconds since the start of 1970 in UTC, and their text in ISO 8601. */
public final class Dates {
    public static final BigDecimal DAY = BigDecimal.valueOf(86_400);

    private static final BigDecimal FIRST = startOf(LocalDate.of(1, 1, 1));
    private static final BigDecimal END = startOf(LocalDate.of(10_000, 1, 1));

    private Dates() {}

    public static BigDecimal startOf(LocalDate day) {
        return BigDecimal.valueOf(day.toEpochDay() * DAY.longValue());
    }

    /** Whether the moment has a year of four digits, as {@link #day} and {@link #timestamp} require. */
    public static boolean isInCalendar(BigDecimal seconds) {
        return seconds.compareTo(FIRST) >= 0 && seconds.compareTo(END) < 0;
    }

    public static boolean isMidnight(BigDecimal seconds) {
        return (seconds.scale() <= 0 && seconds.precision() - seconds.scale() <= 18)
                ? seconds.longValue() % DAY.longValue() == 0
                : seconds.remainder(DAY).signum() == 0;
    }

    /** The day, with the time unless that is midnight. */
    public static String iso(BigDecimal seconds) {
        return isMidnight(seconds) ? day(seconds) : timestamp(seconds);
    }

    public static String day(BigDecimal seconds) {
        return LocalDate.ofEpochDay(seconds.divide(DAY, 0, RoundingMode.FLOOR).longValueExact())
                .toString();
    }

    public static String timestamp(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        LocalTime time = LocalTime.ofSecondOfDay(Math.floorMod(whole.longValueExact(), DAY.longValue()));
        return day(seconds) + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                + Decimals.plain(seconds.subtract(whole)).substring(1);
    }
}
