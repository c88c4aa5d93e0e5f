package dev.stepnet.io.file;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Bytes to read once, with the name by which messages call them.
 *
 * @param frame a table that stands in place of the bytes, if there is one
 */
public record Source(String name, Opener opener, @Nullable Frame frame) {
    public Source(String name, Opener opener) {
        this(name, opener, null);
    }

    public static Source of(String name, Frame frame) {
        Opener noBytes = () -> {
            throw new IOException("it is a table in memory");
        };
        return new Source(name, noBytes, frame);
    }

    public static Source of(Path file) {
        return new Source(file.toString(), () -> open(file));
    }

    /** The stream of a file seeks to learn how much is left, which fails on a pipe. */
    private static InputStream open(Path file) throws IOException {
        InputStream stream = Files.newInputStream(file);
        if (Files.isRegularFile(file)) {
            return stream;
        }
        return new FilterInputStream(stream) {
            @Override
            public int available() {
                return 0;
            }
        };
    }
}
