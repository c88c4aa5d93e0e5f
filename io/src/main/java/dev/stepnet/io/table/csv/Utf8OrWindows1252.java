package dev.stepnet.io.table.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stepnet.io.file.TextInput;
import dev.stepnet.io.text.OptionName;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.function.Consumer;

/** Decodes UTF-8, or Windows-1252, as Excel saves it, if the first character beyond ASCII is no UTF-8. */
final class Utf8OrWindows1252 extends CharsetDecoder {
    private final Consumer<String> notices;
    private CharsetDecoder chosen = UTF_8.newDecoder();
    private boolean onlyAscii = true;

    private Utf8OrWindows1252(Consumer<String> notices) {
        super(UTF_8, 1, 1);
        this.notices = notices;
    }

    /** Adds a line end, which shows that an accented letter at the very end is not half a character of UTF-8. */
    static Reader reader(InputStream bytes, Consumer<String> notices) {
        InputStream ended = new SequenceInputStream(bytes, new ByteArrayInputStream(new byte[] {'\n'}));
        return TextInput.reader(ended, new Utf8OrWindows1252(notices));
    }

    @Override
    protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
        int lead = in.position() - out.position();
        CoderResult result = chosen.decode(in, out, false);
        onlyAscii &= in.position() - out.position() == lead;
        if (!result.isError() || !onlyAscii) {
            return result;
        }
        notices.accept("The text is not UTF-8, and is read as Windows-1252; " + OptionName.ENCODING
                + " names another encoding.");
        onlyAscii = false;
        chosen = Charset.forName("windows-1252").newDecoder();
        return chosen.decode(in, out, false);
    }
}
