package dev.stepnet.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "hadamard", hidden = true)
final class HadamardCommand implements Callable<Integer> {
    HadamardCommand(Terminal terminal, Interrupts interrupts) {}

    @Override
    public Integer call() {
        throw new UnsupportedOperationException();
    }
}
