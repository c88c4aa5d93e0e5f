package dev.stepnet.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "export", hidden = true)
final class ExportCommand implements Callable<Integer> {
    ExportCommand(Terminal terminal, Interrupts interrupts) {}

    @Override
    public Integer call() {
        throw new UnsupportedOperationException();
    }
}
