package dev.stepnet.io.checkpoint;

import dev.stepnet.CheckpointStore;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.file.Replacement;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint file. Each save is written to a draft beside it, synced, and moved over it. The claim makes it safe for
 * the draft to have a fixed name, so that however many runs are killed, they leave one draft between them.
 */
public final class FileStore implements CheckpointStore {
    private static final long LARGEST = 1L << 30;
    private static final int MAX_LINKS = 40;

    private final Path name;
    private final Consumer<String> warnings;
    private volatile Path file;
    private volatile @Nullable Claim claim;

    public FileStore(Path name, Consumer<String> warnings) {
        this.name = name;
        this.warnings = warnings;
        file = name;
    }

    /** The file that a name stands for, through any links, whether or not it exists yet. */
    public static Path locate(Path name) throws IOException {
        Path target = name.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target) && links < MAX_LINKS; links++) {
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        Path folder = target.getParent();
        return folder == null || Files.isSymbolicLink(target) || Files.exists(target)
                ? target.toRealPath()
                : folder.toRealPath().resolve(target.getFileName());
    }

    @Override
    public synchronized Optional<byte[]> open() {
        try {
            take();
        } catch (IOException e) {
            throw FileErrors.cannotWrite("the checkpoint " + name, e);
        }
        try {
            Files.deleteIfExists(beside(file, "draft"));
            return Files.exists(file) ? Optional.of(Files.readAllBytes(file)) : Optional.empty();
        } catch (IOException e) {
            close();
            throw FileErrors.cannotRead("the checkpoint " + name, e);
        }
    }

    private void take() throws IOException {
        Path target = locate(name);
        if (Files.exists(target)) {
            if (!Files.isRegularFile(target) || Files.size(target) > LARGEST) {
                throw new BadInputException("the checkpoint " + name
                        + " is a folder, a device or some other kind of file. Use another name");
            }
            if (!Files.isWritable(target)) {
                throw new AccessDeniedException(name.toString());
            }
        }
        Claim taken = Claim.take(beside(target, "lock"));
        if (taken == null) {
            throw new BadInputException(
                    "the checkpoint " + name + " is in use by another run. Stop that run, or use another checkpoint");
        }
        file = target;
        claim = taken;
    }

    private static Path beside(Path target, String role) {
        return target.resolveSibling("." + target.getFileName() + ".stepnet-" + role);
    }

    @Override
    public boolean save(byte[] checkpoint) {
        if (claim == null) {
            throw new IllegalStateException("the checkpoint is not open");
        }
        try {
            replace(checkpoint, beside(file, "draft"));
        } catch (IOException e) {
            warnings.accept(FileErrors.cannotWrite("the checkpoint " + name, e).getMessage()
                    + ". The last save, if any, is intact, and this does not stop the fit.");
            return false;
        }
        syncFolder();
        return true;
    }

    /** Not through a channel, which an interrupt would close just when the last save is due. */
    private void replace(byte[] checkpoint, Path draft) throws IOException {
        Files.createFile(draft);
        try {
            Replacement.copyPermissions(file, draft);
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                out.write(checkpoint);
                out.getFD().sync();
            }
            Replacement.move(draft, file);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void syncFolder() {
        try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
            folder.force(true);
        } catch (IOException e) {
            // Not every system can. A power cut may then bring back the save before, which is as whole as this one.
        }
    }

    @Override
    public synchronized void close() {
        Claim held = claim;
        claim = null;
        try {
            if (held != null) {
                held.close();
            }
        } catch (IOException e) {
            warnings.accept(FileErrors.cannotWrite(beside(file, "lock"), e).getMessage());
        }
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
