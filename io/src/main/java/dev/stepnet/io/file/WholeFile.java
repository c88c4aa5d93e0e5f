package dev.stepnet.io.file;

import dev.stepnet.data.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** Reads a file to its end, up to a limit. A larger one is refused as such, however small the heap. */
public final class WholeFile {
    private WholeFile() {}

    /** {@code kind} ends the refusal of a larger file, as in "a model file". */
    public static byte[] read(Source source, int maxMebibytes, String kind) {
        try (InputStream stream = limited(source, maxMebibytes, kind)) {
            try {
                return stream.readAllBytes();
            } catch (OutOfMemoryError e) {
                // More memory is poor advice for a file that would then be refused.
                stream.transferTo(OutputStream.nullOutputStream());
                throw e;
            }
        } catch (IOException e) {
            throw FileErrors.cannotRead(source.name(), e);
        }
    }

    /** A stream that throws the refusal when it passes the limit. */
    public static InputStream limited(Source source, int maxMebibytes, String kind) throws IOException {
        return new ProxyInputStream(source.opener().open()) {
            private long left = (long) maxMebibytes << 20;

            @Override
            protected void afterRead(int count) {
                left -= Math.max(count, 0);
                if (left < 0) {
                    throw new BadInputException(
                            source.name() + " is larger than the limit of " + maxMebibytes + " MiB for " + kind);
                }
            }
        };
    }
}
