package dev.stepnet.io.file;

import dev.stepnet.data.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Says in a user's words why a file could not be used. */
public final class FileErrors {
    private FileErrors() {}

    public static BadInputException cannotRead(Object file, IOException cause) {
        return new BadInputException("cannot read " + file + ": " + reason(cause), cause);
    }

    public static BadInputException cannotWrite(Object file, IOException cause) {
        return new BadInputException("cannot write " + file + ": " + reason(cause), cause);
    }

    static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return Objects.requireNonNullElse(reason, "input or output failed");
    }
}
