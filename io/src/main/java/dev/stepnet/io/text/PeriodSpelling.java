package dev.stepnet.io.text;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a column writes its months or quarters.
 *
 * @param sample the first period of the year 2000 in that spelling, as in {@code 2000 Q1} or {@code Jan-00}
 */
public record PeriodSpelling(String sample) {
    private static final Pattern FIELD = Pattern.compile("(?<quarter>[Qq])\\d|(?<name>\\p{L}{3,})|\\d+");
    private static final YearMonth SAMPLED = YearMonth.of(2000, 1);
    private static final int SHORT_NAME = 3;

    /** The spelling of one cell, unless that names no month or quarter. */
    public static Optional<PeriodSpelling> of(String cell) {
        DateText date = DateText.parse(cell);
        return date == null || !date.isPeriod()
                ? Optional.empty()
                : Optional.of(new PeriodSpelling(new PeriodSpelling(cell).text(SAMPLED)));
    }

    /**
     * The spelling that gives the most of a column's cells, since one alone may not show it: May is a short name and a
     * long one. Empty unless all are months, or all are quarters.
     */
    public static Optional<PeriodSpelling> ofAll(Collection<String> cells) {
        List<PeriodSpelling> seen =
                cells.stream().flatMap(cell -> of(cell).stream()).toList();
        if (seen.size() < cells.size()
                || seen.stream().map(PeriodSpelling::months).distinct().count() > 1) {
            return Optional.empty();
        }
        Map<PeriodSpelling, Long> matches = seen.stream()
                .distinct()
                .collect(Collectors.toMap(
                        spelling -> spelling,
                        spelling -> cells.stream().filter(spelling::gives).count()));
        return matches.entrySet().stream()
                .max(Map.Entry.<PeriodSpelling, Long>comparingByValue()
                        .thenComparing(entry -> entry.getKey().sample()))
                .map(Map.Entry::getKey);
    }

    private boolean gives(String cell) {
        BigDecimal seconds = Objects.requireNonNull(DateText.parse(cell)).seconds(DateOrder.YMD);
        return text(Objects.requireNonNull(seconds).divide(Dates.DAY).longValueExact())
                .equals(cell);
    }

    /** The length of a period. */
    public int months() {
        return sample.toUpperCase(Locale.ROOT).contains("Q") ? 3 : 1;
    }

    /** The first day of a day's period, or of one that is {@code later} periods on. Days count from 1970. */
    public long start(long day, int later) {
        LocalDate first = LocalDate.ofEpochDay(day).withDayOfMonth(1);
        return first.plusMonths((long) later * months() - (first.getMonthValue() - 1) % months())
                .toEpochDay();
    }

    /** The name of the period that holds a day. */
    public String text(long day) {
        return text(YearMonth.from(LocalDate.ofEpochDay(day)));
    }

    private String text(YearMonth month) {
        boolean named = sample.chars().filter(Character::isLetter).count() >= SHORT_NAME;
        Matcher field = FIELD.matcher(sample);
        StringBuilder text = new StringBuilder();
        while (field.find()) {
            int digits = field.group().length();
            String value;
            if (field.group("quarter") != null) {
                value = field.group("quarter") + (month.getMonthValue() + 2) / 3;
            } else if (field.group("name") != null) {
                value = nameLike(field.group(), month.getMonth());
            } else {
                int number = digits == 4 ? month.getYear() : named ? month.getYear() % 100 : month.getMonthValue();
                value = String.format(Locale.ROOT, "%0" + digits + "d", number);
            }
            field.appendReplacement(text, value);
        }
        return field.appendTail(text).toString();
    }

    private static String nameLike(String model, Month month) {
        String upper = model.length() == SHORT_NAME ? month.name().substring(0, SHORT_NAME) : month.name();
        String lower = upper.toLowerCase(Locale.ROOT);
        if (Character.isLowerCase(model.charAt(0))) {
            return lower;
        }
        return Character.isLowerCase(model.charAt(1)) ? upper.charAt(0) + lower.substring(1) : upper;
    }
}
