package dev.stepnet.cli;

import dev.stepnet.data.Column;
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

    List<Column> readInputs(Path file, Roles roles) {
        return Table.readInputs(terminal.source(file), roles, terminal::notice);
    }
}
