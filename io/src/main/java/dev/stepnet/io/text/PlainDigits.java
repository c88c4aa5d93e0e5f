package dev.stepnet.io.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.util.Arrays;

/** Writes decimals of moderate length. The JDK's way takes longer than all the rest of a small model's prediction. */
final class PlainDigits {
    /** The time is quadratic in the digits, so longer numbers are left to the JDK. */
    static final int MOST = 100;

    private static final int GROUP = 9;
    private static final long BILLION = 1_000_000_000;

    private PlainDigits() {}

    /** As {@link Decimals#plain}, for a positive scale. */
    static String of(BigDecimal value) {
        int scale = value.scale();
        int digits = Math.max(value.precision(), scale + 1);
        // There is room before the digits for a sign, a point and a group's leading zeros.
        byte[] text = new byte[digits + GROUP + 2];
        Arrays.fill(text, (byte) '0');
        writeAtEnd(words(value.unscaledValue().abs().toByteArray()), text);
        int point = text.length - scale - 1;
        int start = text.length - digits - 1;
        System.arraycopy(text, start + 1, text, start, point - start);
        text[point] = '.';
        if (value.signum() < 0) {
            text[--start] = '-';
        }
        int end = text.length;
        while (text[end - 1] == '0') {
            end--;
        }
        return new String(text, start, (end - 1 == point ? point : end) - start, ISO_8859_1);
    }

    /** Unsigned, the least significant first. */
    private static int[] words(byte[] bytes) {
        int[] words = new int[(bytes.length + 3) / 4];
        for (int i = 0; i < bytes.length; i++) {
            words[i / 4] |= Byte.toUnsignedInt(bytes[bytes.length - 1 - i]) << (Byte.SIZE * (i % 4));
        }
        return words;
    }

    private static void writeAtEnd(int[] words, byte[] text) {
        int at = text.length;
        for (int top = words.length - 1; top >= 0; ) {
            if (words[top] == 0) {
                top--;
                continue;
            }
            long rest = 0;
            for (int w = top; w >= 0; w--) {
                long both = (rest << Integer.SIZE) | Integer.toUnsignedLong(words[w]);
                words[w] = (int) (both / BILLION);
                rest = both % BILLION;
            }
            for (int i = 0, group = (int) rest; i < GROUP; i++, group /= 10) {
                text[--at] = (byte) ('0' + group % 10);
            }
        }
    }
}
