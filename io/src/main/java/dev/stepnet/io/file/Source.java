package dev.stepnet.io.file;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes to read once, with the name by which messages call them. */
public record Source(String name, Opener opener) {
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
