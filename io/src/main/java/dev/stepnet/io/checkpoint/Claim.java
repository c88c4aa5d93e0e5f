package dev.stepnet.io.checkpoint;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The operating system's lock on a file that exists only for this. It ends with its process, however that ends. */
final class Claim implements AutoCloseable {
    private static final int ATTEMPTS = 5;

    /** Closing any channel to a file drops the whole process's lock on it, so none may open a claimed one. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private Claim(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Returns null if another run holds the claim. */
    static @Nullable Claim take(Path file) throws IOException {
        if (!HELD.add(file)) {
            return null;
        }
        Claim claim = null;
        try {
            for (int attempt = 0; claim == null && attempt < ATTEMPTS; attempt++) {
                claim = attempt(file);
            }
            return claim;
        } finally {
            if (claim == null) {
                HELD.remove(file);
            }
        }
    }

    /** The last holder may delete the file just now, so a lock counts only if the name kept to one file throughout. */
    private static @Nullable Claim attempt(Path file) throws IOException {
        Optional<Object> before = identity(file);
        FileChannel channel = FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS);
        Claim claim = null;
        try {
            if (before.isPresent() && channel.tryLock() != null && before.equals(identity(file))) {
                claim = new Claim(file, channel);
            }
            return claim;
        } finally {
            if (claim == null) {
                channel.close();
            }
        }
    }

    private static Optional<Object> identity(Path file) throws IOException {
        try {
            Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
            return Optional.of(key == null ? file : key);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(file);
        } finally {
            HELD.remove(file);
        }
    }
}
