package dev.stepnet.io.file;

import java.io.IOException;
import java.io.InputStream;

/** Opens a {@link Source}'s bytes. Whoever calls this closes them. */
public interface Opener {
    InputStream open() throws IOException;
}
