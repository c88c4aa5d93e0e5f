package dev.stepnet.io.file;

import dev.stepnet.data.BadInputException;
import java.io.IOException;
import java.io.InputStream;

/** Reads a file into memory, up to a limit. */
public final class WholeFile {
    private WholeFile() {}

    /** {@code kind} ends the refusal of a larger file, as in "a model file". */
    public static byte[] read(Source source, int maxMebibytes, String kind) {
        try (InputStream stream = source.opener().open()) {
            byte[] bytes = stream.readNBytes(maxMebibytes << 20);
            if (stream.read() >= 0) {
                throw new BadInputException(
                        source.name() + " is larger than the limit of " + maxMebibytes + " MiB for " + kind);
            }
            return bytes;
        } catch (IOException e) {
            throw FileErrors.cannotRead(source.name(), e);
        }
    }
}
