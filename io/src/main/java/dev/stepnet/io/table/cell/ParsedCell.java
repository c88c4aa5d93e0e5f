package dev.stepnet.io.table.cell;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.DateText;
import dev.stepnet.io.text.Decimals;
import dev.stepnet.io.text.Words;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one cell holds, seen by itself. Its column may yet show that a lone mark parts thousands.
 *
 * @param value zero unless the kind is {@link Kind#NUMBER}
 * @param unit a percent or currency sign, or empty
 */
public record ParsedCell(
        Kind kind,
        String text,
        BigDecimal value,
        Mark mark,
        String unit,
        @Nullable DateText date,
        @Nullable String fault) {
    public enum Kind {
        NUMBER,
        DATE,
        MISSING,
        /** Missing among numbers, but a fair label among words, as "-" is beside "+". */
        DASH,
        TEXT,
        /** A number beyond the limits or a failed formula, which is an error only if its column is used. */
        FAULTY
    }

    /** Stands for a formula whose result was not saved. */
    public static final String UNCALCULATED = "#UNCALCULATED!";

    /** What starts a formula, also in the full-width forms that some spreadsheets accept. */
    public static final String FORMULA_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20";

    private static final int LONGEST_MARKER = UNCALCULATED.length();
    private static final Set<String> MISSING =
            Set.of("", "na", "n/a", "#n/a", "#nv", "<na>", "nan", "null", "\\n", "?");
    private static final Set<String> DASHES =
            Set.of("-", "--", "\u2013", "\u2014", ".", "..", "...", "\u2026", ":", "none");
    private static final Set<String> ERRORS = Set.of(
            "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!", "#wert!");

    public static ParsedCell of(String raw) {
        String text = trim(raw);
        DateText iso = DateText.parseIso(text);
        if (iso != null) {
            return other(Kind.DATE, text, iso, null);
        }
        try {
            BigDecimal value = Decimals.parse(text);
            ParsedCell number = value == null ? Numeral.parse(text) : number(text, value, Mark.ofPlain(text), "");
            if (number != null) {
                return number;
            }
        } catch (BadInputException e) {
            return other(Kind.FAULTY, text, null, e.getMessage());
        }
        DateText date = DateText.parse(text);
        return date == null ? words(text) : other(Kind.DATE, text, date, null);
    }

    /** A number that never was text. */
    public static ParsedCell of(BigDecimal value) {
        return number("", value, Mark.NONE, "");
    }

    /** A date that never was text. */
    public static ParsedCell of(DateText date) {
        return other(Kind.DATE, "", date, null);
    }

    /** Text, even if it looks like a number or a missing value. */
    public static ParsedCell word(String raw) {
        return other(Kind.TEXT, trim(raw), null, null);
    }

    public static ParsedCell faulty(String text, String fault) {
        return other(Kind.FAULTY, text, null, fault);
    }

    /** As typed. For a cell that never was text, it is written only now, since few are ever asked. */
    @Override
    public String text() {
        if (!text.isEmpty() || kind == Kind.MISSING) {
            return text;
        }
        return date == null ? Decimals.plain(value) : date.iso();
    }

    /** Whether it is a negative number in brackets, or with its sign behind. */
    boolean hasUnusualMinus() {
        return value.signum() < 0 && (text.indexOf(')') >= 0 || text.endsWith("-"));
    }

    private static ParsedCell words(String text) {
        if (text.length() > LONGEST_MARKER || startsLikeNoMarker(text)) {
            return other(Kind.TEXT, text, null, null);
        }
        if (text.equals(UNCALCULATED)) {
            String fault = "the formula has no saved result; open the workbook in a spreadsheet program and save it";
            return other(Kind.FAULTY, text, null, fault);
        }
        String folded = unguarded(text).toLowerCase(Locale.ROOT);
        if (ERRORS.contains(folded)) {
            String fault = Words.quote(text) + " is a failed formula; correct it, or empty the cell to drop the row";
            return other(Kind.FAULTY, text, null, fault);
        }
        // NaT is a missing time, but Nat is a name.
        boolean missing = MISSING.contains(folded) || text.equals("NaT");
        return other(missing ? Kind.MISSING : DASHES.contains(folded) ? Kind.DASH : Kind.TEXT, text, null, null);
    }

    /** Takes off the apostrophe by which predictions, like other programs, keep text from running as a formula. */
    static String unguarded(String text) {
        String rest = text.startsWith("'") ? trim(text.substring(1)) : "";
        return rest.length() > 1 && FORMULA_SIGNS.indexOf(rest.charAt(0)) >= 0 ? rest : text;
    }

    /** N is the only letter that starts a marker. */
    private static boolean startsLikeNoMarker(String text) {
        char first = text.isEmpty() ? ' ' : text.charAt(0);
        return Character.isLetterOrDigit(first) && first != 'n' && first != 'N';
    }

    public static ParsedCell number(String text, BigDecimal value, Mark mark, String unit) {
        return new ParsedCell(Kind.NUMBER, text, value, mark, unit, null, null);
    }

    private static ParsedCell other(Kind kind, String text, @Nullable DateText date, @Nullable String fault) {
        return new ParsedCell(kind, text, BigDecimal.ZERO, Mark.NONE, "", date, fault);
    }

    public ParsedCell unmarked() {
        return mark == Mark.NONE ? this : number(text, value, Mark.NONE, unit);
    }

    /** Whether it is missing among numbers, though some write it for zero. */
    public boolean mayMeanZero() {
        return kind == Kind.DASH && ".:\u2026".indexOf(text.charAt(0)) < 0;
    }

    /** Whether it is missing in a column of numbers or dates. */
    public boolean isMissingNumber() {
        return kind == Kind.MISSING || kind == Kind.DASH;
    }

    /** Also takes off the no-break spaces that {@code String.strip} leaves. */
    public static String trim(String raw) {
        int start = 0;
        int end = raw.length();
        while (start < end && isPadding(raw.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(raw.charAt(end - 1))) {
            end--;
        }
        return raw.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return (c <= ' ' || c > '~')
                && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff');
    }
}
