package dev.stepnet.io.table.csv;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.TextInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens delimited text at the line where its table may start, with its separator. */
public final class TextTable {
    private static final int SAMPLE_LENGTH = 1 << 16;

    /** The first line by which a file tells Excel its separator. */
    private static final Pattern DECLARED = Pattern.compile("(?i)\"?sep=([\t;,|: ])\"?[\t;,]*[\r\n]");

    private static final Pattern BRACKET = Pattern.compile("\\s*[\\[{]");

    private TextTable() {}

    /** Without an encoding, text is UTF-8 or else Windows-1252. */
    public static Reader decode(InputStream bytes, @Nullable Charset encoding, Consumer<String> notices)
            throws IOException {
        return encoding == null
                ? TextInput.open(bytes, rest -> Utf8OrWindows1252.reader(rest, notices))
                : TextInput.open(bytes, encoding);
    }

    public static CsvRecords open(
            String name, Reader decoded, @Nullable Character given, @Nullable Integer headerLine, List<String> wanted)
            throws IOException {
        BufferedReader text = new BufferedReader(decoded);
        String top = sample(text);
        if (BRACKET.matcher(top).lookingAt() && JsonSample.isJson(top)) {
            throw new BadInputException(name + " is JSON, not a table; save the table as CSV or .xlsx");
        }
        Matcher declared = DECLARED.matcher(top);
        Character separator = given;
        int skipped = 0;
        if (declared.lookingAt()) {
            separator = separator == null ? Character.valueOf(declared.group(1).charAt(0)) : separator;
            skipped = 1;
        }
        skipped = headerLine == null ? skipped : headerLine - 1;
        // Skipped as text, since a title need not obey the rules of quoting.
        int line = 0;
        while (line < skipped && text.readLine() != null) {
            line++;
        }
        String sample = sample(text);
        char chosen = separator == null ? Separator.detect(sample, wanted) : separator;
        Spacing spacing = chosen == ' ' ? Spacing.detect(wholeLines(sample), wanted) : Spacing.SINGLE;
        return new CsvRecords(name, text, chosen, spacing, line);
    }

    private static String wholeLines(String sample) {
        int end = Math.max(sample.lastIndexOf('\n'), sample.lastIndexOf('\r'));
        return sample.length() < SAMPLE_LENGTH || end < 0 ? sample : sample.substring(0, end);
    }

    /** Looks ahead without consuming. */
    private static String sample(BufferedReader text) throws IOException {
        CharBuffer buffer = CharBuffer.allocate(SAMPLE_LENGTH);
        text.mark(SAMPLE_LENGTH + 2);
        int read = 0;
        while (read >= 0 && buffer.hasRemaining()) {
            read = text.read(buffer);
        }
        text.reset();
        return buffer.flip().toString();
    }
}
