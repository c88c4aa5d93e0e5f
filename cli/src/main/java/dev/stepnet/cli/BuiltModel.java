package dev.stepnet.cli;

import dev.stepnet.io.Model;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.text.Json;
import dev.stepnet.io.text.Words;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Saves and describes a network that was built rather than trained. */
final class BuiltModel {
    private final Terminal terminal;
    private @Nullable ResultWriter delivery;

    @Option(
            names = "--out",
            paramLabel = "MODEL",
            description = "Save the network here; - is standard output. Default: only print its size.")
    @Nullable
    Path out;

    @Mixin
    final OutputOptions output;

    BuiltModel(Terminal terminal) {
        this.terminal = terminal;
        this.output = new OutputOptions(terminal);
    }

    /** To be called before the work starts. */
    void check(Path... inputs) {
        delivery = new ResultWriter(
                terminal, out == null ? null : Destination.checked(terminal, out, inputs), output.json);
    }

    void deliver(SavedModel model, Map<String, Object> json, String text) {
        Objects.requireNonNull(delivery).deliverOnceSaved(Model.of(model), json, text);
        if (out == null) {
            terminal.notice("Nothing was saved; add --out MODEL for that.");
        }
    }

    static Map<String, Object> sizes(Network network) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("inputs", new Json.OneLine(network.inputs()));
        json.put("widths", new Json.OneLine(widths(network)));
        json.put("neurons", neurons(network.layers()));
        return json;
    }

    /** "5 neurons in 2 hidden layers (4 + 1)". */
    static String shape(Network network) {
        List<String> widths = widths(network).stream().map(String::valueOf).toList();
        if (widths.isEmpty()) {
            return "no hidden layer";
        }
        return Words.count(neurons(network.layers()), "neuron") + " in " + Words.count(widths.size(), "hidden layer")
                + (widths.size() == 1 ? "" : " (" + String.join(" + ", widths) + ")");
    }

    private static List<Integer> widths(Network network) {
        return network.layers().stream().map(List::size).toList();
    }

    static int neurons(List<List<Affine>> layers) {
        return layers.stream().mapToInt(List::size).sum();
    }
}
