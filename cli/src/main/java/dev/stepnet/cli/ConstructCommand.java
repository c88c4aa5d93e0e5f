package dev.stepnet.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "construct", hidden = true)
final class ConstructCommand implements Callable<Integer> {
    ConstructCommand(Terminal terminal, Interrupts interrupts) {}

    @Override
    public Integer call() {
        throw new UnsupportedOperationException();
    }
}
