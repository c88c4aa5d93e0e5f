package dev.stepnet.io.prose;

import dev.stepnet.io.model.Coding;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Network;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what a model takes a missing value for. */
public final class FillText {
    private FillText() {}

    /** A sentence on the columns that the network reads. Empty unless it has fills and reads some. */
    public static Optional<String> of(SavedModel model) {
        Network network = model.network();
        Codings codings = model.codings();
        List<String> read = Stream.of(
                        network.layers().stream().limit(1).flatMap(List::stream),
                        Stream.of(network.base()),
                        network.terms().stream())
                .flatMap(functions -> functions)
                .flatMap(function -> function.weights().keySet().stream())
                .sorted()
                .map(network.inputs()::get)
                .filter(input -> codings.missingIndicator(input).isEmpty())
                .toList();
        return of(model, codings.columns(read));
    }

    /** The same for some of the columns. */
    static Optional<String> of(SavedModel model, List<String> columns) {
        Codings codings = model.codings();
        List<String> fills = columns.stream()
                .flatMap(column ->
                        codings.fillText(column).filter(text -> !text.equals(Coding.Category.MISSING)).stream()
                                .map(text -> (codings.levels(column).isEmpty() ? text : Inputs.level(text)) + " for "
                                        + Formulas.name(column)))
                .toList();
        boolean categories = codings.hasFills()
                && columns.stream().anyMatch(column -> !codings.levels(column).isEmpty());
        String text = (fills.isEmpty() ? "" : "A missing value counts as " + String.join(", ", fills) + ". ")
                + (categories ? "A category that training did not see counts as missing." : "");
        return text.isEmpty() ? Optional.empty() : Optional.of(text.strip());
    }
}
