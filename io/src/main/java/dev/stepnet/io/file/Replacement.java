package dev.stepnet.io.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The steps by which a new file takes an old one's place. */
public final class Replacement {
    private static final long FIRST_PAUSE_MILLIS = 10;

    /** The pauses double, and so come to 2.5 seconds. */
    private static final long LAST_PAUSE_MILLIS = 1_280;

    private Replacement() {}

    /** To be called before the draft has content, which may be private. */
    public static void copyPermissions(Path target, Path draft) throws IOException {
        if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
    }

    /** Moves in one step. On Windows that fails while a scanner or a viewer has either file open, so it is retried. */
    public static void move(Path draft, Path target) throws IOException {
        for (long pause = FIRST_PAUSE_MILLIS; ; pause *= 2) {
            try {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (IOException e) {
                if (pause > LAST_PAUSE_MILLIS) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            }
        }
    }
}
