package dev.stepnet.cli;

import dev.stepnet.io.model.Model;
import dev.stepnet.io.text.Json;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves a model, if asked to, and prints the result. */
record Delivery(Terminal terminal, @Nullable Destination destination, boolean json) {
    Delivery {
        if (destination != null) {
            destination.requireApartFromJson(json);
        }
    }

    void deliver(Model model, Supplier<Map<String, Object>> asJson, Supplier<String> asText) {
        try {
            if (destination != null) {
                byte[] file = model.toJson();
                destination.writeBytes(out -> out.write(file));
            }
        } finally {
            // A full disk should not cost the user the sight of a long search's result.
            if (json) {
                terminal.print(Json.indented(asJson.get()));
            } else if (destination != null) {
                destination.printBeside(asText.get());
            } else {
                terminal.print(asText.get());
            }
        }
        if (destination != null && !destination.isStandardOutput()) {
            terminal.notice("Saved the model to " + destination.path() + ".");
        }
    }
}
