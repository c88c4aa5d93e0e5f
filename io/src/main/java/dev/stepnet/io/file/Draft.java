package dev.stepnet.io.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The hidden file in which another is written before it takes that one's place. Its writer holds the operating system's
 * lock on it, which ends with the process. A draft without a lock was thus left by a killed run, and the next draft in
 * that folder removes it.
 */
final class Draft implements Closeable {
    private static final String PREFIX = ".stepnet-";
    private static final String SUFFIX = ".draft";

    /** Past any content, since a lock on Windows also keeps readers out. */
    private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

    /** Closing any channel to a file drops the whole process's lock on it, so this process must not probe its own. */
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel channel;

    /** Not {@code createTempFile}, which ignores the umask and would leave a file that only its owner can read. */
    private Draft(Path target) throws IOException {
        String name = PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX;
        OWN.add(name);
        this.path = target.resolveSibling(name);
        this.channel = FileChannel.open(path, CREATE_NEW, WRITE);
        path.toFile().deleteOnExit(); // Ctrl-C skips close().
    }

    static Draft beside(Path target) throws IOException {
        removeAbandoned(target.resolveSibling("."));
        Draft draft = new Draft(target);
        while (!draft.lock()) {
            draft.close();
            draft = new Draft(target);
        }
        return draft;
    }

    /** False if another run took the new file for an abandoned one before it was locked. */
    private boolean lock() {
        try {
            return channel.tryLock(LOCKED_BYTE, 1, false) != null && Files.exists(path);
        } catch (IOException e) {
            return true; // Where there are no locks, no run removes a draft either.
        }
    }

    private static synchronized void removeAbandoned(Path folder) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                if (name.startsWith(PREFIX) && name.endsWith(SUFFIX) && !OWN.contains(name)) {
                    removeUnlessLocked(file);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // A folder that cannot be listed may still be written to.
        }
    }

    private static void removeUnlessLocked(Path file) {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return;
        }
        try (FileChannel probe = FileChannel.open(file, WRITE, NOFOLLOW_LINKS)) {
            if (probe.tryLock(LOCKED_BYTE, 1, false) != null) {
                Files.delete(file);
            }
        } catch (IOException e) {
            // It is another user's, or gone already.
        }
    }

    Path path() {
        return path;
    }

    /** Returns once the content is on the disk. */
    void write(OutputFile.Bytes content) throws IOException {
        content.flushTo(Channels.newOutputStream(channel));
        channel.force(false);
    }

    /** Removes the draft, unless it was moved. */
    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(path);
        } finally {
            OWN.remove(String.valueOf(path.getFileName()));
        }
    }
}
