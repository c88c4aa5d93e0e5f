package dev.stepnet.io.coding;

import dev.stepnet.data.Column;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.table.RowReader;
import dev.stepnet.io.table.TableFormat;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that a model can use, coded as in training.
 *
 * @param target the name of the target, or null if the table has none
 * @param weights the name of the weights, likewise
 * @param counts the name of the counts, likewise
 * @param withTarget the inputs together with those three, or null without a target
 */
public record HeldOutTable(
        Map<String, Column> inputs,
        int rows,
        @Nullable String target,
        @Nullable String weights,
        @Nullable String counts,
        @Nullable Dataset withTarget) {
    /**
     * Reads the inputs and the target. A classifier's target is 1 for its second label, and otherwise 0.
     *
     * @param needsTarget false to do without the schema's target if the file lacks it
     */
    public static HeldOutTable read(
            Source source, TableFormat format, Schema schema, boolean needsTarget, Consumer<String> notices) {
        return RowReader.read(
                source,
                format,
                schema.columns(),
                notices,
                rows -> new HeldOutLoader(rows, schema, needsTarget, notices).table());
    }

    /** How often a row occurred. */
    public int count(int row) {
        return withTarget == null ? 1 : withTarget.count(row);
    }

    public int totalCount() {
        return withTarget == null ? rows : withTarget.totalCount();
    }

    public boolean hasTarget() {
        return withTarget != null;
    }

    /** The rows of a table that {@link #hasTarget}. */
    public Dataset data() {
        return Objects.requireNonNull(withTarget);
    }
}
