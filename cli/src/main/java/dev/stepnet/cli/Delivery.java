package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.model.Model;
import dev.stepnet.io.text.Json;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves a trained model, if asked to, and prints the result. */
record Delivery(Terminal terminal, @Nullable Destination destination, boolean json) {
    Delivery {
        if (json && destination != null && destination.isStandardOutput()) {
            throw new BadInputException("--json and --out - both need standard output; give --out a file");
        }
    }

    void deliver(Model model, Supplier<Map<String, Object>> asJson, Supplier<String> asText) {
        boolean modelTakesOutput = destination != null && destination.isStandardOutput();
        try {
            if (destination != null) {
                destination.write(writer -> writer.write(model.toJson()));
            }
        } finally {
            // A full disk should not cost the user the sight of a long search's result.
            if (json) {
                terminal.print(Json.indented(asJson.get()));
            } else if (modelTakesOutput) {
                asText.get().lines().forEach(terminal::notice);
            } else {
                terminal.print(asText.get());
            }
        }
        if (destination != null && !modelTakesOutput) {
            terminal.notice("Saved the model to " + destination.path() + ".");
        }
    }
}
