package dev.stepnet.cli;

import dev.stepnet.data.Column;
import dev.stepnet.io.model.Model;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.Table;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;

/** The options that say how a table was saved. Every command reads its tables through them. */
@Command
final class TableOptions {
    private final Terminal terminal;

    TableOptions(Terminal terminal) {
        this.terminal = terminal;
    }

    Table read(Path file, Roles roles) {
        return Table.read(terminal.source(file), roles, terminal::notice);
    }

    /** Reads a model's inputs as they were coded in training and, if asked, its target, which must then be there. */
    Table readFor(Path file, Model model, boolean withTarget) {
        Table.Target target = withTarget ? Table.Target.REQUIRED : Table.Target.IGNORED;
        return Table.readFor(terminal.source(file), model, target, terminal::notice);
    }

    /** Reads the target too if the model names one and the file has it; {@link Table#hasTarget} tells. */
    Table readFor(Path file, Model model) {
        return Table.readFor(terminal.source(file), model, Table.Target.IF_PRESENT, terminal::notice);
    }

    List<Column> readInputs(Path file, Roles roles) {
        return Table.readInputs(terminal.source(file), roles, terminal::notice);
    }
}
