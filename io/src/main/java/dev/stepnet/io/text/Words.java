package dev.stepnet.io.text;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Pieces of messages, and users' text made safe to print. */
public final class Words {
    private static final int LONGEST_QUOTE = 60;
    private static final int LONGEST_LIST = 12;

    private Words() {}

    /** Escapes whatever could move the cursor, break a line or reorder one, in a way that is also valid JSON. */
    public static String printable(String text) {
        return escape(text, Words::isUnprintable);
    }

    static boolean isUnprintable(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }

    /** Escapes control characters other than tabs and line ends. */
    public static String withoutControls(String text) {
        return escape(text, c -> Character.isISOControl(c) && c != '\t' && c != '\n' && c != '\r');
    }

    private static String escape(String text, IntPredicate unsafe) {
        int clean = 0;
        while (clean < text.length() && !unsafe.test(text.charAt(clean))) {
            clean++;
        }
        if (clean == text.length()) {
            return text;
        }
        StringBuilder escaped = new StringBuilder(text.substring(0, clean));
        for (int i = clean; i < text.length(); i++) {
            char c = text.charAt(i);
            escaped.append(unsafe.test(c) ? "\\u" + HexFormat.of().toHexDigits(c) : String.valueOf(c));
        }
        return escaped.toString();
    }

    /** A name or a value as messages cite it. */
    public static String quote(String text) {
        return "'" + printable(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }

    public static String quoteAll(List<String> texts) {
        return list(texts.stream().map(Words::quote).toList());
    }

    /** "a, b and c", cut short if there are many. */
    public static String list(List<String> items) {
        return list(items, items.size());
    }

    /** As {@link #list(List)}, given only the first of {@code total} items. */
    public static String list(List<String> first, long total) {
        int shown = Math.min(first.size(), LONGEST_LIST);
        if (shown < total) {
            return String.join(", ", first.subList(0, shown)) + " and " + (total - shown) + " more";
        }
        return shown < 2
                ? String.join("", first)
                : String.join(", ", first.subList(0, shown - 1)) + " and " + first.get(shown - 1);
    }

    /** For the start of a sentence or a heading. */
    public static String capitalised(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }

    /** "1 row", "2 rows". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
