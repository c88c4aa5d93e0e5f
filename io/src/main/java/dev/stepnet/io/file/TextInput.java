package dev.stepnet.io.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Function;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** Turns bytes into text. A byte-order mark names the encoding, and is no part of the text. */
public final class TextInput {
    /** A noncharacter stands in for undecodable bytes, so that the error can wait until their line is known. */
    public static final char UNDECODABLE = '\uffff';

    private TextInput() {}

    public static Reader open(InputStream bytes, Charset unmarked) throws IOException {
        return open(bytes, rest -> reader(rest, unmarked.newDecoder()));
    }

    /** {@code unmarked} reads text that has no mark. */
    public static Reader open(InputStream bytes, Function<InputStream, Reader> unmarked) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        return marked.hasBOM()
                ? reader(marked, Charset.forName(marked.getBOMCharsetName()).newDecoder())
                : unmarked.apply(marked);
    }

    /** Puts {@link #UNDECODABLE} for what the decoder refuses. */
    public static Reader reader(InputStream bytes, CharsetDecoder decoder) {
        return new InputStreamReader(
                bytes,
                decoder.onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODABLE)));
    }

    /** Without a mark, the text is UTF-8. What does not fit becomes the replacement character. */
    public static String decode(byte[] bytes) {
        try (Reader text = open(new ByteArrayInputStream(bytes), UTF_8)) {
            return IOUtils.toString(text).replace(UNDECODABLE, '\ufffd');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
