package dev.stepnet.cli;

import dev.stepnet.Trainer;
import dev.stepnet.io.model.Training;
import picocli.CommandLine.Command;

/** The options that save a search and continue it. */
@Command
final class CheckpointOptions {
    /** Checks the options before the table is read. */
    void check(Terminal terminal) {}

    void attach(Trainer.Builder trainer, Training.Options options, Training.Data data, Terminal terminal) {}
}
