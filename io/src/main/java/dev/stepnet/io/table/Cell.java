package dev.stepnet.io.table;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.text.Decimals;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one cell holds. The value is zero unless the kind is {@link Kind#NUMBER}. */
record Cell(
        Kind kind, String text, BigDecimal value, @Nullable String fault) {
    enum Kind {
        NUMBER,
        MISSING,
        /** Missing among numbers, but a fair label among words, as "-" is beside "+". */
        DASH,
        TEXT,
        /** A number beyond the limits, which is an error only if its column is used. */
        OVERSIZED
    }

    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n", "?");
    private static final Set<String> DASHES = Set.of("-", "--", "\u2013", "\u2014", ".", "none");

    static Cell of(String raw) {
        String text = trim(raw);
        try {
            BigDecimal value = Decimals.parse(text.replace('\u2212', '-'));
            if (value != null) {
                return new Cell(Kind.NUMBER, text, value, null);
            }
        } catch (BadInputException e) {
            return new Cell(Kind.OVERSIZED, text, BigDecimal.ZERO, e.getMessage());
        }
        String folded = text.toLowerCase(Locale.ROOT);
        Kind kind = MISSING.contains(folded) ? Kind.MISSING : DASHES.contains(folded) ? Kind.DASH : Kind.TEXT;
        return new Cell(kind, text, BigDecimal.ZERO, null);
    }

    boolean isMissingNumber() {
        return kind == Kind.MISSING || kind == Kind.DASH;
    }

    boolean isUnusableNumber() {
        return kind == Kind.TEXT || kind == Kind.OVERSIZED;
    }

    /** Also takes off the no-break spaces that {@code String.strip} leaves. */
    static String trim(String raw) {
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
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff';
    }
}
