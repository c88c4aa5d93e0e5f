package dev.stepnet.io.table.cell;

import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers that are dressed up for people: 1,5 or $1,200.50 or 12% or (3). */
final class Numeral {
    private static final int LONGEST = 200;
    private static final String GAPS = "'\u2019 \u00a0\u2009\u202f";
    private static final Set<String> CURRENCIES = Set.of(
            "USD EUR GBP CHF JPY CNY INR CAD AUD NZD BRL MXN ZAR SEK NOK DKK PLN CZK HUF kr Fr Rs z\u0142 K\u010d"
                    .split(" "));
    private static final String UNIT = "%|[A-Z]{0,2}\\p{Sc}|\\p{L}++\\.?";

    /** What may stand around the digits, for which # stands. */
    private static final Pattern AFFIXES = Pattern.compile("(?<before>[-+(]*)(?<lead>" + UNIT
            + ")?(?<after>[-+(]*)#(?<close>\\)?)(?<trail>" + UNIT + ")?(?<end>[-)]?)");

    /** How the accounting format of spreadsheets shows zero. */
    private static final Pattern ZERO = Pattern.compile("\\p{Sc}\\h*-|-\\h+\\p{Sc}");

    private static final Pattern SPACE = Pattern.compile("\\h+");
    private static final Pattern WITH_POINT = digits('.', ',');
    private static final Pattern WITH_COMMA = digits(',', '.');

    private Numeral() {}

    /** Groups are of three digits, or of two before the last as in India, and never come with an exponent. */
    private static Pattern digits(char decimal, char grouping) {
        String fraction = "(?:[" + decimal + "]\\d++)?";
        return Pattern.compile("\\d*+" + fraction + "(?:[eE][-+]?\\d++)?"
                + "|[1-9]\\d{0,2}+([" + grouping + GAPS + "])\\d{3}(?:\\1\\d{3})*+" + fraction
                + (grouping == ',' ? "|[1-9]\\d?(?:,\\d\\d)+,\\d{3}" + fraction : ""));
    }

    /** The cell, with a lone mark read as the decimal one, or null if the text is no number. */
    static @Nullable ParsedCell parse(String text) {
        if (text.length() > LONGEST) {
            return null;
        }
        int start = 0;
        int end = text.length();
        while (start < end && !isDigit(text.charAt(start))) {
            start++;
        }
        while (start < end && !isDigit(text.charAt(end - 1))) {
            end--;
        }
        if (start == end) {
            boolean zero = text.indexOf('-') >= 0 && ZERO.matcher(text).matches();
            return zero ? ParsedCell.number(text, BigDecimal.ZERO, Mark.NONE, "") : null;
        }
        if (startsWithMark(text, start)) {
            start--;
        }
        boolean number =
                couldBeDigits(text, start, end) && hasNoWord(text, 0, start) && hasNoWord(text, end, text.length());
        return number ? parse(text, start, end) : null;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** As ,5 does. The point of Fr.5 belongs to the currency. */
    private static boolean startsWithMark(String text, int digit) {
        return digit > 0
                && ".,".indexOf(text.charAt(digit - 1)) >= 0
                && (digit == 1 || !Character.isLetter(text.charAt(digit - 2)));
    }

    /** Spares dates and most codes the patterns. */
    private static boolean couldBeDigits(String text, int start, int end) {
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            if (c == 'e' || c == 'E') {
                return true;
            }
            if (!isDigit(c) && c != '.' && c != ',' && GAPS.indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether the only letters between two positions are a currency's, as in CHF or US$. */
    private static boolean hasNoWord(String text, int from, int to) {
        int start = from;
        int end = to;
        while (start < end && !Character.isLetter(text.charAt(start))) {
            start++;
        }
        while (start < end && !Character.isLetter(text.charAt(end - 1))) {
            end--;
        }
        return start == end
                || (end < to && Character.getType(text.charAt(end)) == Character.CURRENCY_SYMBOL)
                || (end - start <= "CHF".length() && CURRENCIES.contains(text.substring(start, end)));
    }

    private static @Nullable ParsedCell parse(String text, int start, int end) {
        String signs = text.substring(0, start).replace('\u2212', '-').replace('\u2013', '-');
        String unit = "";
        if (end < text.length() || !(signs.isEmpty() || signs.equals("-"))) {
            Matcher affixes = AFFIXES.matcher(
                    SPACE.matcher(signs + "#" + text.substring(end)).replaceAll(""));
            if (!affixes.matches() || (affixes.group("lead") != null && affixes.group("trail") != null)) {
                return null;
            }
            signs = affixes.group("before") + affixes.group("after") + affixes.group("close") + affixes.group("end");
            unit = Objects.requireNonNullElse(
                    affixes.group("lead"), Objects.requireNonNullElse(affixes.group("trail"), ""));
        }
        boolean negative = signs.equals("-") || signs.equals("()");
        return negative || signs.isEmpty() || signs.equals("+")
                ? number(text, text.substring(start, end), negative, unit)
                : null;
    }

    private static @Nullable ParsedCell number(String text, String digits, boolean negative, String unit) {
        Mark mark = mark(digits);
        if (mark == null) {
            return null;
        }
        char decimal = mark == Mark.COMMA || mark == Mark.COMMA_AFTER_POINTS || mark == Mark.LONE_COMMA ? ',' : '.';
        StringBuilder plain = new StringBuilder(negative ? "-" : "");
        for (int i = 0; i < digits.length(); i++) {
            char c = digits.charAt(i);
            if (c == decimal) {
                plain.append('.');
            } else if (c != '.' && c != ',' && GAPS.indexOf(c) < 0) {
                plain.append(c);
            }
        }
        BigDecimal value = Objects.requireNonNull(Decimals.parse(plain.toString()));
        return ParsedCell.number(text, unit.equals("%") ? value.scaleByPowerOfTen(-2) : value, mark, unit);
    }

    private static @Nullable Mark mark(String digits) {
        boolean point = digits.indexOf('.') >= 0;
        boolean comma = digits.indexOf(',') >= 0;
        boolean withComma = WITH_COMMA.matcher(digits).matches();
        if (!WITH_POINT.matcher(digits).matches()) {
            return !withComma ? null : point ? Mark.COMMA_AFTER_POINTS : Mark.COMMA;
        }
        if (!withComma) {
            return comma ? Mark.POINT_AFTER_COMMAS : Mark.POINT;
        }
        return point ? Mark.LONE_POINT : comma ? Mark.LONE_COMMA : Mark.NONE;
    }
}
