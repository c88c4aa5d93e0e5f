package dev.stepnet.io.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date or timestamp as someone wrote it, taken apart but with the order of day and month perhaps still open. */
public final class DateText {
    private static final int SHORTEST = 6;
    private static final int LONGEST = 64;
    private static final int ISO_DAY = "2020-03-15".length();

    /** Years of two digits run from 1969 to 2068, as in POSIX. */
    private static final int FIRST_SHORT_YEAR = 1969;

    private static final Set<String> STARTS =
            Set.of("jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun".split(" "));

    private static final Pattern WEEKDAY =
            Pattern.compile("(?i)(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?[.,]?\\h+");

    /** Each way to write a day: a pattern, and what its groups hold. A, B and C are numbers in an open order. */
    private static final List<Map.Entry<Pattern, String>> FORMS = List.of(
            form("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)", "YMD"),
            form("(\\d\\d?)[-/](\\d\\d?)[-/](\\d{4}|\\d\\d?)", "ABC"),
            form("(\\d\\d?)\\. ?(\\d\\d?)\\. ?(\\d{4})", "ABC."),
            form("(\\d\\d)\\.(\\d\\d)\\.(\\d\\d)", "ABC."),
            form("(\\d{4})[-/](\\d\\d)", "YM"),
            form("(\\d{4})-?M(\\d\\d?)", "YM"),
            form("(\\d\\d?)[-/](\\d{4})", "MY"),
            form("(\\d{4})[-/ ]?Q([1-4])", "YQ"),
            form("Q([1-4])[-/ ]?(\\d{4})", "QY"),
            form("(\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?([a-z]{3,9})\\.?,?[-/ ]?(\\d{4}|\\d\\d)", "DNY"),
            form("([a-z]{3,9})\\.?[-/ ](\\d\\d?)(?:st|nd|rd|th)?,?[-/ ](\\d{4})", "NDY"),
            form("(\\d{4})[-/ ]([a-z]{3,9})[-/ ](\\d\\d?)", "YND"),
            form("([a-z]{3,9})\\.?,?[-/ ]?(\\d{4})", "NY"),
            form("([a-z]{3})-(\\d\\d)", "NY"),
            form("(\\d{4})[-/ ]([a-z]{3,9})", "YN"));

    /** Year, month and day, or the three numbers as written. */
    private final int[] fields = {0, 1, 1};

    private boolean open;
    private boolean period;
    private boolean dotted;
    private boolean shortYear;
    private boolean mayStartWithYear;
    private boolean mayEndWithYear;
    private Clock clock = Clock.NONE;

    private DateText() {}

    private static Map.Entry<Pattern, String> form(String pattern, String groups) {
        return Map.entry(Pattern.compile(pattern + "(?![\\d.])", Pattern.CASE_INSENSITIVE), groups);
    }

    /** Null unless the text is a date of the calendar in at least one order. */
    public static @Nullable DateText parse(String text) {
        if (text.length() < SHORTEST || text.length() > LONGEST || !couldBeDate(text)) {
            return null;
        }
        String rest = withoutWeekday(text);
        for (Map.Entry<Pattern, String> form : FORMS) {
            Matcher day = form.getKey().matcher(rest);
            if (day.lookingAt()) {
                DateText date = new DateText();
                date.readDay(day, form.getValue());
                if (date.readClock(rest.substring(day.end())) && date.exists()) {
                    return date;
                }
            }
        }
        return null;
    }

    /** As {@link #parse}, without patterns, for text that starts like 2020-03-15. Null for any other. */
    public static @Nullable DateText parseIso(String text) {
        if (text.length() < ISO_DAY || text.charAt(4) != '-' || text.charAt(7) != '-' || text.length() > LONGEST) {
            return null;
        }
        DateText date = new DateText();
        date.fields[0] = Clock.digits(text, 0, 4);
        date.fields[1] = Clock.digits(text, 5, 7);
        date.fields[2] = Clock.digits(text, 8, ISO_DAY);
        return date.exists() && date.readClock(text.substring(ISO_DAY)) ? date : null;
    }

    /** The moment that is so many seconds after the start of 1970. Null outside the calendar. */
    public static @Nullable DateText at(BigDecimal seconds) {
        if (!Dates.isInCalendar(seconds)) {
            return null;
        }
        LocalDate day = LocalDate.ofEpochDay(
                seconds.divide(Dates.DAY, 0, RoundingMode.FLOOR).longValueExact());
        DateText date = new DateText();
        date.fields[0] = day.getYear();
        date.fields[1] = day.getMonthValue();
        date.fields[2] = day.getDayOfMonth();
        BigDecimal time = seconds.subtract(Dates.startOf(day));
        date.clock = time.signum() == 0 ? Clock.NONE : new Clock(time, false);
        return date;
    }

    /** In ISO 8601, with a time unless that is midnight. Only for a date that needs no order. */
    public String iso() {
        return Dates.iso(Objects.requireNonNull(seconds(DateOrder.YMD)));
    }

    /** Spares most words and codes the patterns. */
    private static boolean couldBeDate(String text) {
        char first = text.charAt(0);
        if (Character.isDigit(first) || (Character.toUpperCase(first) == 'Q' && Character.isDigit(text.charAt(1)))) {
            return true;
        }
        return STARTS.contains(text.substring(0, 3).toLowerCase(Locale.ROOT));
    }

    private static String withoutWeekday(String text) {
        if (Character.isDigit(text.charAt(0))) {
            return text;
        }
        Matcher weekday = WEEKDAY.matcher(text);
        return weekday.lookingAt() ? text.substring(weekday.end()) : text;
    }

    private void readDay(Matcher day, String groups) {
        for (int i = 0; i < day.groupCount(); i++) {
            String part = day.group(i + 1);
            switch (groups.charAt(i)) {
                case 'Y' -> {
                    shortYear = part.length() == 2;
                    fields[0] = Integer.parseInt(part);
                }
                case 'M' -> fields[1] = Integer.parseInt(part);
                case 'N' -> fields[1] = month(part);
                case 'Q' -> fields[1] = 3 * Integer.parseInt(part) - 2;
                case 'D' -> fields[2] = Integer.parseInt(part);
                default -> fields[i] = Integer.parseInt(part);
            }
        }
        period = !groups.contains("D") && !groups.startsWith("ABC");
        if (groups.startsWith("ABC")) {
            open = true;
            dotted = groups.endsWith(".");
            shortYear = day.group(3).length() < 4;
            mayEndWithYear = day.group(3).length() > 1;
            // Whoever puts a short year first pads the month and the day.
            mayStartWithYear = day.end() == "20/03/04".length() && day.group(3).length() == 2;
        }
    }

    /** The month of an English name or its start, or 0. */
    private static int month(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (month.name().startsWith(upper)) {
                return month.getValue();
            }
        }
        return 0;
    }

    private boolean readClock(String text) {
        period &= text.isEmpty();
        Clock read = Clock.parse(text);
        clock = read == null ? clock : read;
        return read != null;
    }

    private boolean exists() {
        return day(DateOrder.DMY) != null || day(DateOrder.MDY) != null || day(DateOrder.YMD) != null;
    }

    /** The orders under which this is a date. */
    public List<DateOrder> orders() {
        List<DateOrder> orders = new ArrayList<>(3);
        for (DateOrder order : DateOrder.values()) {
            if (day(order) != null) {
                orders.add(order);
            }
        }
        return orders;
    }

    private @Nullable LocalDate day(DateOrder order) {
        if (!open) {
            return day(fields[0], fields[1], fields[2]);
        }
        return switch (order) {
            case DMY -> mayEndWithYear ? day(fields[2], fields[1], fields[0]) : null;
            case MDY -> mayEndWithYear ? day(fields[2], fields[0], fields[1]) : null;
            case YMD -> mayStartWithYear ? day(fields[0], fields[1], fields[2]) : null;
        };
    }

    private @Nullable LocalDate day(int written, int month, int day) {
        int year = shortYear ? FIRST_SHORT_YEAR + Math.floorMod(written - FIRST_SHORT_YEAR, 100) : written;
        boolean exists = year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return exists ? LocalDate.of(year, month, day) : null;
    }

    /** Seconds since 1970, or null if this is no date in that order. */
    public @Nullable BigDecimal seconds(DateOrder order) {
        LocalDate day = day(order);
        return day == null ? null : Dates.startOf(day).add(clock.seconds());
    }

    /** Whether the day is three numbers that do not start with a year of four digits. */
    public boolean needsOrder() {
        return open;
    }

    /** Whether it names a month or a quarter, and no day or time. */
    public boolean isPeriod() {
        return period;
    }

    /** Whether points part those numbers. */
    public boolean isDotted() {
        return dotted;
    }

    public boolean hasShortYear() {
        return shortYear;
    }

    /** Whether it names its offset from UTC. */
    public boolean isZoned() {
        return clock.zoned();
    }
}
