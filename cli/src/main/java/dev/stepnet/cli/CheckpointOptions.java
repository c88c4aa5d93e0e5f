package dev.stepnet.cli;

import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.CheckpointFile;
import dev.stepnet.io.checkpoint.FileStore;
import dev.stepnet.io.file.FileErrors;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that save a search and continue it. */
final class CheckpointOptions {
    @Option(
            names = "--checkpoint",
            paramLabel = "FILE",
            order = 58,
            description = "Save the search there as it goes, and continue from the file if it exists.")
    @Nullable
    Path file;

    @Option(
            names = "--checkpoint-every",
            paramLabel = "SECONDS",
            order = 59,
            description = "The time between saves. Default: 30.")
    @Nullable
    String every;

    /** Checks the options, which needs no table yet, and passes them on. */
    void attach(Trainer.Builder trainer, Terminal terminal, Path data, @Nullable Path out) {
        trainer.onNotice(terminal::notice);
        if (file == null) {
            if (every != null) {
                throw new BadInputException("--checkpoint-every needs --checkpoint FILE");
            }
            return;
        }
        if (Terminal.isStandard(file)) {
            throw new BadInputException("--checkpoint is read and replaced, so it needs a file rather than -");
        }
        if (every != null) {
            BigDecimal seconds = OptionValues.number(
                    "--checkpoint-every", every, every, number -> number.signum() > 0, "seconds, above 0");
            trainer.checkpointEvery(OptionValues.duration(seconds));
        }
        requireDistinct(file, data, "the data");
        requireDistinct(file, out, "--out");
        // A failed save is shown even under --quiet.
        trainer.checkpoint(CheckpointFile.at(file, terminal::error));
    }

    private static void requireDistinct(Path checkpoint, @Nullable Path other, String role) {
        try {
            Path target = FileStore.locate(checkpoint);
            if (other != null && !Terminal.isStandard(other) && isSame(target, other)) {
                throw new BadInputException(
                        "--checkpoint " + checkpoint + " is also " + role + "; choose another name");
            }
        } catch (IOException e) {
            throw FileErrors.cannotWrite("the checkpoint " + checkpoint, e);
        }
    }

    private static boolean isSame(Path target, Path other) {
        try {
            return Files.exists(target) ? Files.isSameFile(target, other) : target.equals(FileStore.locate(other));
        } catch (IOException e) {
            return false; // Whatever is wrong with the other file is reported where that is used.
        }
    }
}
