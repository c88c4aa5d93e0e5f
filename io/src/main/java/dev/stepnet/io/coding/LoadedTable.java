package dev.stepnet.io.coding;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.Model;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.TableFormat;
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
public record LoadedTable(
        Dataset data,
        List<String> inputs,
        List<String> regressors,
        Codings codings,
        @Nullable String target,
        @Nullable String weights,
        IntToLongFunction lines) {
    /** Among fewer values, the last may be the sum of the others by chance. */
    private static final int FEWEST_ADDED = 4;

    /** Published totals are rounded apart from their parts. */
    private static final double ROUNDING = 1e-3;

    /**
     * The column to read as a model's target.
     *
     * @param required false to do without it if the file lacks it
     */
    public record Target(@Nullable String column, boolean required) {
        public static final Target NONE = new Target(null, false);

        /** The column that the model was trained on, if it says. */
        public static Target of(Model model, boolean required) {
            TrainingRecord training = model.training();
            if (training == null && required) {
                throw new BadInputException("the model does not say which column it predicts; use one saved by fit");
            }
            return training == null ? NONE : new Target(training.options().target(), required);
        }
    }

    public static LoadedTable read(Source source, TableFormat format, Roles roles, Consumer<String> notices) {
        return RowReader.read(
                        source, format, roles.names(), notices, rows -> new TableLoader(rows, roles, notices).table())
                .noteTotal(notices);
    }

    /** Reads the inputs of a table that needs no target. */
    public static List<Column> readInputs(Source source, TableFormat format, Roles roles, Consumer<String> notices) {
        return RowReader.read(
                source, format, roles.names(), notices, rows -> new TableLoader(rows, roles, notices).inputColumns());
    }

    /** Reads the network's inputs, coded as in training. A classifier's target is 1 for its second label, else 0. */
    public static LoadedTable readFor(
            Source source, TableFormat format, Model model, Target target, Consumer<String> notices) {
        return RowReader.read(
                        source,
                        format,
                        model.columns(),
                        notices,
                        rows -> new HeldOutLoader(rows, model, target, notices).table())
                .noteTotal(notices);
    }

    /** A row of totals may have no label, or one in any language, but it adds up. */
    private LoadedTable noteTotal(Consumer<String> notices) {
        int last = data.rows() - 1;
        double sum = 0;
        int added = 0;
        for (int row = 0; row < last; row++) {
            double value = data.target().get(row).doubleValue();
            sum += value;
            added += value == 0 ? 0 : 1;
        }
        if (added >= FEWEST_ADDED && Math.abs(data.target().get(last).doubleValue() - sum) < ROUNDING * Math.abs(sum)) {
            notices.accept("The target on line " + line(last)
                    + " is the sum of those above it, but is read as data; remove the line if it holds totals.");
        }
        return this;
    }

    /** The line of the file, or the row of the sheet, that a row of the data set came from. */
    public long line(int row) {
        return lines.applyAsLong(row);
    }

    public boolean hasTarget() {
        return target != null;
    }
}
