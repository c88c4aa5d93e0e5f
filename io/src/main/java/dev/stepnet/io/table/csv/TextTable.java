package dev.stepnet.io.table.csv;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens delimited text at the line where its table may start, with its separator. */
public final class TextTable {
    private static final int SAMPLE_LENGTH = 1 << 16;

    /** The first line by which a file tells Excel its separator. */
    private static final Pattern DECLARED = Pattern.compile("(?i)\"?sep=([\t;,|: ])\"?[\t;,]*[\r\n]");

    private TextTable() {}

    public static CsvRecords open(
            String name, Reader decoded, @Nullable Character given, @Nullable Integer headerLine, List<String> wanted)
            throws IOException {
        BufferedReader text = new BufferedReader(decoded);
        Matcher declared = DECLARED.matcher(sample(text));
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
        return new CsvRecords(name, text, separator == null ? Separator.detect(sample(text), wanted) : separator, line);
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
