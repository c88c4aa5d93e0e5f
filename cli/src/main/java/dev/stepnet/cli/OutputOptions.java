package dev.stepnet.cli;

import picocli.CommandLine.Option;

/** The options that every command has. */
final class OutputOptions {
    private final Terminal terminal;

    @Option(names = "--json", order = 90, description = "Print the result as one JSON object.")
    boolean json;

    OutputOptions(Terminal terminal) {
        this.terminal = terminal;
    }

    @Option(
            names = {"-q", "--quiet"},
            order = 91,
            description = "Print no progress and no notices.")
    void setQuiet(boolean quiet) {
        terminal.setQuiet(quiet);
    }
}
