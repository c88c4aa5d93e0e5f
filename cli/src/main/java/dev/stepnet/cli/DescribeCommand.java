package dev.stepnet.cli;

import dev.stepnet.io.Model;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** What a {@link PythonSession}'s caller needs to know of a model, so that it never has to undo a coding itself. */
@Command(name = "describe", hidden = true)
final class DescribeCommand implements Runnable {
    private final Terminal terminal;

    @Parameters
    Path file = Path.of("-");

    DescribeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        SavedModel model = SavedModel.read(terminal.source(file));
        Map<String, Object> columns = new LinkedHashMap<>();
        for (String input : model.network().inputs()) {
            columns.put(input, model.codings().ofInput(input).column());
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("column_of_input", columns);
        json.put("categories", List.copyOf(model.codings().categories().keySet()));
        json.put("labels", model.network().labels());
        json.put("probabilities", model.givesProbabilities());
        json.put("text", Model.of(model).describe());
        terminal.print(Json.indented(json));
    }
}
