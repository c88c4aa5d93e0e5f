package dev.stepnet.cli;

import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script that lets bash or zsh complete commands and options.",
        footer = "  source <(stepnet completion)")
final class CompletionCommand implements Runnable {
    private final Terminal terminal;
    private final Supplier<CommandLine> everyCommand;

    CompletionCommand(Terminal terminal, Supplier<CommandLine> everyCommand) {
        this.terminal = terminal;
        this.everyCommand = everyCommand;
    }

    @Override
    public void run() {
        terminal.print(AutoComplete.bash("stepnet", everyCommand.get()));
    }
}
