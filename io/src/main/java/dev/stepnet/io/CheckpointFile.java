package dev.stepnet.io;

import dev.stepnet.CheckpointStore;
import dev.stepnet.io.checkpoint.FileStore;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * Keeps a checkpoint in a file, as {@code fit --checkpoint} does. The file is replaced whole or not at all, and one fit
 * at a time can have it open.
 *
 * <pre>{@code
 * Fit fit = Trainer.builder().noTimeLimit().checkpoint(CheckpointFile.at(path)).build().fit(data);
 * }</pre>
 */
public final class CheckpointFile {
    private CheckpointFile() {}

    /** A store that reports a failed save to the {@link System.Logger} named {@code dev.stepnet}. */
    public static CheckpointStore at(Path file) {
        return at(file, warning -> System.getLogger("dev.stepnet").log(System.Logger.Level.WARNING, warning));
    }

    /** A store that reports a failed save, as on a full disk, to the caller. */
    public static CheckpointStore at(Path file, Consumer<String> warnings) {
        return new FileStore(file, warnings);
    }
}
