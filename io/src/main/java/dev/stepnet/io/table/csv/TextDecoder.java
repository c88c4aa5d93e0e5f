package dev.stepnet.io.table.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Bytes as text. Without a byte-order mark or an option, the choice between UTF-8 and Windows-1252 waits for the first
 * byte on which they differ, however far down that is.
 */
public final class TextDecoder extends Reader {
    /** A noncharacter stands in for undecodable bytes, so that the error can wait until their line is known. */
    public static final char UNDECODABLE = '\uffff';

    private static final int BLOCK = 1 << 13;

    private final BufferedInputStream bytes;
    private final Consumer<String> notices;
    private final byte[] block = new byte[BLOCK];
    private @Nullable Reader chosen;

    public TextDecoder(BufferedInputStream bytes, @Nullable Charset given, Consumer<String> notices)
            throws IOException {
        this.bytes = bytes;
        this.notices = notices;
        String start = new String(peek(bytes, 3), ISO_8859_1);
        if (start.equals("\u00ef\u00bb\u00bf")) {
            bytes.skipNBytes(3);
            chosen = strict(bytes, UTF_8);
        } else if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
            chosen = strict(bytes, given != null && given.name().startsWith("UTF-32") ? given : UTF_16);
        } else if (given != null) {
            chosen = strict(bytes, given);
        }
    }

    public static byte[] peek(BufferedInputStream bytes, int count) throws IOException {
        bytes.mark(count);
        byte[] ahead = bytes.readNBytes(count);
        bytes.reset();
        return ahead;
    }

    private static Reader strict(InputStream bytes, Charset charset) {
        return new InputStreamReader(
                bytes,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    @Override
    public int read(char[] text, int offset, int length) throws IOException {
        if (chosen != null) {
            return chosen.read(text, offset, length);
        }
        bytes.mark(BLOCK);
        int count = bytes.read(block, 0, Math.min(length, BLOCK));
        for (int i = 0; i < count; i++) {
            if (block[i] < 0) {
                bytes.reset();
                bytes.skipNBytes(i);
                chosen = strict(bytes, choose(peek(bytes, 4)));
                return i > 0 ? i : chosen.read(text, offset, length);
            }
            text[offset + i] = (char) block[i];
        }
        return count;
    }

    /** Accented letters of Windows-1252 next to never fall into the pattern of a character of UTF-8. */
    private Charset choose(byte[] ahead) {
        CharBuffer decoded = CharBuffer.allocate(ahead.length);
        UTF_8.newDecoder().decode(ByteBuffer.wrap(ahead), decoded, true);
        if (decoded.position() > 0) {
            return UTF_8;
        }
        notices.accept("The text is not UTF-8, and is read as Windows-1252; --encoding names another encoding.");
        return Charset.forName("windows-1252");
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}
