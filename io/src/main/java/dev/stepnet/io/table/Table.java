package dev.stepnet.io.table;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.Codings;
import java.util.List;
import java.util.function.Consumer;

/** The complete rows of a file, and which of the data set's columns are inputs rather than only regressors. */
public record Table(Dataset data, List<String> inputs, List<String> regressors, Codings codings) {
    public static Table read(Source source, Roles roles, Consumer<String> notices) {
        return Rows.read(source, rows -> new TableLoader(rows, roles, notices).table());
    }

    /** Reads the inputs of a table that needs no target. */
    public static List<Column> readInputs(Source source, Roles roles, Consumer<String> notices) {
        return Rows.read(source, rows -> new TableLoader(rows, roles, notices).inputColumns());
    }
}
