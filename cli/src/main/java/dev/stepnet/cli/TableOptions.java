package dev.stepnet.cli;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.table.Roles;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that codes a table afresh: how it was saved, and which columns are categories. */
final class TableOptions extends FormatOptions {
    @Option(
            names = "--categories",
            paramLabel = "A,B",
            order = 69,
            description = "Columns that are categories although they hold numbers or dates.")
    @Nullable
    List<String> categories;

    TableOptions(Terminal terminal) {
        super(terminal);
    }

    LoadedTable read(Path file, Roles roles) {
        return read(file, roles, Preparation.NONE);
    }

    LoadedTable read(Path file, Roles roles, Preparation preparation) {
        return LoadedTable.read(terminal.source(file), format(), withCategories(roles), preparation, terminal::notice);
    }

    List<Column> readInputs(Path file, Roles roles) {
        return LoadedTable.readInputs(terminal.source(file), format(), withCategories(roles), terminal::notice);
    }

    /** {@code otherwise} continues the advice, if the command has more. */
    static void requireInputs(List<?> inputs, String otherwise) {
        if (inputs.isEmpty()) {
            throw new BadInputException(
                    "there is no input: a neuron needs a column to read; name one with --inputs" + otherwise);
        }
    }

    private Roles withCategories(Roles roles) {
        return categories == null ? roles : roles.withCategories(OptionValues.names(categories));
    }
}
