package dev.stepnet.io.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** Writes a file whole or not at all. */
public final class OutputFile {
    private static final int MAX_LINKS = 40;
    private static final int BUFFER = 1 << 16;

    /** Writes the text of a file. */
    public interface Content {
        void writeTo(Writer out) throws IOException;
    }

    /** Writes the bytes of a file to a stream, which it leaves open. */
    public interface Bytes {
        void writeTo(OutputStream out) throws IOException;

        static Bytes ofUtf8(Content content) {
            return out -> {
                Writer writer = new BufferedWriter(new OutputStreamWriter(out, UTF_8), BUFFER);
                content.writeTo(writer);
                writer.flush();
            };
        }

        /** Writes through a buffer, and flushes it. */
        default void flushTo(OutputStream out) throws IOException {
            OutputStream buffered = new BufferedOutputStream(out, BUFFER);
            writeTo(buffered);
            buffered.flush();
        }
    }

    private OutputFile() {}

    /** Refuses now a path that {@link #write} would refuse after a long search. */
    public static void requireWritable(Path path) {
        try {
            check(path);
            if (!isDevice(path)) {
                Draft.beside(followLinks(path)).close();
            }
        } catch (IOException e) {
            throw FileErrors.cannotWrite(path, e);
        }
    }

    public static void write(Path path, Content content) {
        writeBytes(path, Bytes.ofUtf8(content));
    }

    public static void writeBytes(Path path, Bytes content) {
        try {
            check(path);
            if (isDevice(path)) {
                try (OutputStream out = Files.newOutputStream(path, WRITE, APPEND)) {
                    content.flushTo(out);
                }
            } else {
                replace(followLinks(path), content);
            }
        } catch (IOException e) {
            throw FileErrors.cannotWrite(path, e);
        }
    }

    private static void check(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException("it is a folder; name a file");
        }
        if (Files.exists(path) && !Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
    }

    /** Devices, pipes and open descriptors are written in place: a move would replace them. */
    private static boolean isDevice(Path path) {
        return (Files.exists(path) && !Files.isRegularFile(path))
                || Stream.of("/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd")
                        .anyMatch(path.toAbsolutePath()::startsWith);
    }

    /** Unlike {@code toRealPath}, this also follows a link to a file that does not exist yet. */
    private static Path followLinks(Path path) throws IOException {
        Path target = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new IOException("too many levels of symbolic links");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    private static void replace(Path target, Bytes content) throws IOException {
        try (Draft draft = Draft.beside(target)) {
            Replacement.copyPermissions(target, draft.path());
            draft.write(content);
            try {
                Replacement.move(draft.path(), target);
            } catch (IOException e) {
                throw new IOException(FileErrors.reason(e) + rescue(draft.path(), target), e);
            }
        }
    }

    /** Keeps a finished draft under a name of its own, and says where. A copy, as it may be the draft that is held. */
    private static String rescue(Path draft, Path target) {
        String name =
                "unsaved-" + Integer.toHexString(ThreadLocalRandom.current().nextInt()) + "-" + target.getFileName();
        for (Path place : List.of(target.resolveSibling(name), Path.of(System.getProperty("java.io.tmpdir"), name))) {
            try {
                return ". The result is kept in " + Files.copy(draft, place);
            } catch (IOException e) {
                // The folder itself may be at fault.
            }
        }
        return "";
    }
}
