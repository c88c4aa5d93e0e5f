package dev.stepnet.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "variation", hidden = true)
final class VariationCommand implements Callable<Integer> {
    VariationCommand(Terminal terminal, Interrupts interrupts) {}

    @Override
    public Integer call() {
        throw new UnsupportedOperationException();
    }
}
