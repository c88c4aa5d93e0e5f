package dev.stepnet.cli;

import dev.stepnet.io.Model;
import dev.stepnet.io.text.Json;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Saves a model, if asked to, and prints the result. */
record ResultWriter(Terminal terminal, @Nullable Destination destination, boolean json) {
    ResultWriter {
        if (destination != null) {
            destination.requireApartFromJson(json);
        }
    }

    /** For a search: a full disk should not cost the user the sight of its result. */
    void deliver(Model model, Supplier<Map<String, Object>> asJson, Supplier<String> asText) {
        try {
            save(model);
        } finally {
            print(asJson, asText);
        }
        confirm();
    }

    /** For a network that is of no use without its file, so that a summary alone would pass for success. */
    void deliverOnceSaved(Model model, Map<String, Object> asJson, String asText) {
        save(model);
        print(() -> asJson, () -> asText);
        confirm();
    }

    private void save(Model model) {
        if (destination != null) {
            byte[] file = model.toBytes();
            destination.writeBytes(out -> out.write(file));
        }
    }

    private void print(Supplier<Map<String, Object>> asJson, Supplier<String> asText) {
        if (json) {
            terminal.print(Json.indented(asJson.get()));
        } else if (destination != null) {
            destination.printBeside(asText.get());
        } else {
            terminal.print(asText.get());
        }
    }

    private void confirm() {
        if (destination != null && !destination.isStandardOutput()) {
            terminal.notice("Saved the model to " + destination.path() + ".");
        }
    }
}
