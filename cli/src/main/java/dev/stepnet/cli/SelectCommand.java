package dev.stepnet.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "select", hidden = true)
final class SelectCommand implements Callable<Integer> {
    SelectCommand(Terminal terminal, Interrupts interrupts) {}

    @Override
    public Integer call() {
        throw new UnsupportedOperationException();
    }
}
