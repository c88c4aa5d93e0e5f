package dev.stepnet.io.table;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.Model;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The complete rows of a file, in the file's order, and which of the data set's columns are inputs rather than only
 * regressors.
 *
 * @param target the target's name, spelled as in the file or the model; null if none was read, and the data set's
 *     target is then all zeros
 * @param weights the name of the weights, likewise
 */
public record Table(
        Dataset data,
        List<String> inputs,
        List<String> regressors,
        Codings codings,
        @Nullable String target,
        @Nullable String weights,
        IntToLongFunction lines) {
    /** Whether to read a model's target along with its inputs. */
    public enum Target {
        REQUIRED,
        IF_PRESENT,
        IGNORED
    }

    public static Table read(Source source, Roles roles, Consumer<String> notices) {
        return Rows.read(source, rows -> new TableLoader(rows, roles, notices).table());
    }

    /** Reads the inputs of a table that needs no target. */
    public static List<Column> readInputs(Source source, Roles roles, Consumer<String> notices) {
        return Rows.read(source, rows -> new TableLoader(rows, roles, notices).inputColumns());
    }

    /** Reads the network's inputs, coded as in training. A classifier's target is 1 for its second label, else 0. */
    public static Table readFor(Source source, Model model, Target target, Consumer<String> notices) {
        return Rows.read(source, rows -> new HeldOutLoader(rows, model, target).table(notices));
    }

    /** The line of the file, or the row of the sheet, that a row of the data set came from. */
    public long line(int row) {
        return lines.applyAsLong(row);
    }

    public boolean hasTarget() {
        return target != null;
    }
}
