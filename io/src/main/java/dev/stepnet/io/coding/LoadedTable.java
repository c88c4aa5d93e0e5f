package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.TableFormat;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.loss.Loss;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The usable rows of a file, in the file's order, and which of the data set's columns are inputs rather than only
 * regressors.
 *
 * @param target the target's name, spelled as in the file
 * @param weights the name of the weights, if there are any
 * @param loss the one that was asked for, if any
 */
public record LoadedTable(
        Dataset data,
        List<String> inputs,
        List<String> regressors,
        Codings codings,
        String target,
        @Nullable String weights,
        Preparation preparation,
        @Nullable Loss loss,
        IntToLongFunction lines) {
    public static LoadedTable read(Source source, TableFormat format, Roles roles, Consumer<String> notices) {
        return read(source, format, roles, Preparation.NONE, notices);
    }

    public static LoadedTable read(
            Source source, TableFormat format, Roles roles, Preparation preparation, Consumer<String> notices) {
        if (roles.inputs() != null
                && (preparation.allColumns() || !preparation.excluded().isEmpty())) {
            throw new BadInputException((preparation.allColumns() ? OptionName.ALL_COLUMNS : OptionName.EXCLUDE)
                    + " changes the default inputs, which " + OptionName.INPUTS + " replaces; leave one of them out");
        }
        LoadedTable table = RowReader.read(
                source,
                format,
                Stream.concat(roles.names().stream(), Stream.ofNullable(preparation.counts()))
                        .toList(),
                notices,
                rows -> new TableLoader(rows, roles, preparation, notices).table());
        TotalsRow.note(table.data.target(), table.lines, notices);
        return table;
    }

    /** Reads the inputs of a table that needs no target. */
    public static List<Column> readInputs(Source source, TableFormat format, Roles roles, Consumer<String> notices) {
        return RowReader.read(
                source,
                format,
                roles.names(),
                notices,
                rows -> new TableLoader(rows, roles, Preparation.NONE, notices).inputColumns());
    }

    /** What a model of this table will read, so that a bad held-out file can be refused before the search. */
    public Schema schema() {
        return new Schema(
                List.copyOf(data.columns().keySet()),
                codings,
                data.labels(),
                target,
                weights,
                preparation.counts(),
                preparation.balances(),
                loss);
    }

    /** The line of the file, or the row of the sheet, that a row of the data set came from. */
    public long line(int row) {
        return lines.applyAsLong(row);
    }
}
