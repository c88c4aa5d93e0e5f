package dev.stepnet.cli;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.Model;
import dev.stepnet.io.coding.LoadedTable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code select} can say of how sure its choice is. */
final class ChoiceErrors {
    @Mixin
    final ErrorOptions errors = new ErrorOptions();

    /** Known only so that the refusal can say what to do instead. */
    @Option(names = "--break-test", hidden = true)
    @Nullable
    String breakTest;

    /**
     * Checks the options, before any file is read.
     *
     * @param bySize whether the choice is among families of models, most of which have a ridge
     */
    void check(boolean bySize) {
        if (breakTest != null) {
            throw new BadInputException("--break-test would not allow for select's own choice of the model;"
                    + " test the widest class instead, with 'stepnet fit --layers K --break-test N'");
        }
        if (bySize && errors.areAsked()) {
            throw new BadInputException(
                    "--errors needs a model without a ridge, which a choice by size may add; give --up-to K");
        }
        errors.check(false);
    }

    /** Refuses errors that would be invalid, before the search. The result adds them to the model of the chosen fit. */
    BiFunction<Model, Fit, Model> prepare(LoadedTable table, Trainer trainer, Consumer<String> notices) {
        errors.requireSuits(table, trainer);
        return (model, fit) -> errors.addTo(model, fit, table.data(), notices);
    }
}
