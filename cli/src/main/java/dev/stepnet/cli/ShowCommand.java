package dev.stepnet.cli;

import dev.stepnet.io.Model;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Json;
import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "show",
        description = "Print a model's rules and regions, and how it was made.",
        footer = "  stepnet show model.json")
final class ShowCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "MODEL", description = "A model file, or - for standard input.")
    Path file = Path.of("-");

    @Mixin
    final OutputOptions output;

    ShowCommand(Terminal terminal) {
        this.terminal = terminal;
        this.output = new OutputOptions(terminal);
    }

    @Override
    public void run() {
        Model model = Model.of(SavedModel.read(terminal.source(file)));
        terminal.print(output.json ? Json.indented(ResultJson.of(model.contents(), Map.of())) : model.describe());
    }
}
