package dev.stepnet.io.text;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The time that follows a date.
 *
 * @param seconds since the start of that date in UTC, which an offset can make negative
 */
record Clock(BigDecimal seconds, boolean zoned) {
    static final Clock NONE = new Clock(BigDecimal.ZERO, false);

    private static final Pattern CLOCK = Pattern.compile(
            "(?:T|,?\\h+)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,12}))?)?(?:\\h?([AP])\\.?M\\.?)?"
                    + "\\h?(Z|UTC|GMT|(?:UTC|GMT)?([+-])(\\d\\d):?(\\d\\d)?)?",
            Pattern.CASE_INSENSITIVE);

    /** Null unless the text is empty or a time of day. */
    static @Nullable Clock parse(String text) {
        if (text.isEmpty()) {
            return NONE;
        }
        if (text.length() == "T12:30:00".length()
                && "T ".indexOf(text.charAt(0)) >= 0
                && text.charAt(3) == ':'
                && text.charAt(6) == ':') {
            int seconds = secondOfDay(digits(text, 1, 3), digits(text, 4, 6), digits(text, 7, 9));
            return seconds < 0 ? null : new Clock(BigDecimal.valueOf(seconds), false);
        }
        Matcher time = CLOCK.matcher(text);
        return time.matches() ? of(time) : null;
    }

    private static @Nullable Clock of(Matcher time) {
        int hour = number(time, 1);
        String half = time.group(5);
        if (half != null) {
            hour = hour > 12 ? -1 : hour % 12 + (half.equalsIgnoreCase("P") ? 12 : 0);
        }
        int local = secondOfDay(hour, number(time, 2), number(time, 3));
        int offset = secondOfDay(number(time, 8), number(time, 9), 0);
        if (local < 0 || offset < 0) {
            return null;
        }
        BigDecimal seconds = BigDecimal.valueOf("-".equals(time.group(7)) ? local + offset : local - offset);
        return new Clock(
                time.group(4) == null ? seconds : seconds.add(new BigDecimal("0." + time.group(4))),
                time.group(6) != null);
    }

    /** -1 if no clock shows this. */
    private static int secondOfDay(int hour, int minute, int second) {
        boolean valid = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
        return valid ? 60 * (60 * hour + minute) + second : -1;
    }

    private static int number(Matcher match, int group) {
        return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
    }

    /** Their value, or -1 if one is no digit. */
    static int digits(String text, int start, int end) {
        int value = 0;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (c < '0' || c > '9') {
                return -1;
            }
            value = 10 * value + (c - '0');
        }
        return value;
    }
}
