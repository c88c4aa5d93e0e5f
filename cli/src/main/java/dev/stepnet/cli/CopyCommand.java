package dev.stepnet.cli;

import dev.stepnet.io.file.OutputFile;
import java.io.InputStream;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Saves a file for a {@link PythonSession}'s caller as {@code --out} would: whole or not at all. */
@Command(name = "copy", hidden = true)
final class CopyCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(index = "0")
    Path from = Path.of("-");

    @Parameters(index = "1")
    Path to = Path.of("-");

    CopyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        OutputFile.writeBytes(to, out -> {
            try (InputStream in = terminal.source(from).opener().open()) {
                in.transferTo(out);
            }
        });
    }
}
