package dev.stepnet.io;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.Table;
import dev.stepnet.loss.Loss;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a CSV file into a data set, as the command line does. Rows with a missing value in a used column are dropped.
 *
 * <pre>{@code
 * Dataset data = TableReader.forTarget("flow").columns(List.of("year")).read(Path.of("nile.csv"));
 * }</pre>
 */
public final class TableReader {
    private final String target;
    private @Nullable List<String> columns;
    private @Nullable String weights;
    private @Nullable String positive;
    private @Nullable Loss loss;
    private Consumer<String> notices = notice -> {};

    private TableReader(String target) {
        this.target = target;
    }

    public static TableReader forTarget(String column) {
        return new TableReader(column);
    }

    /** The columns that a network may read. By default, every other numeric column less the weights. */
    public TableReader columns(List<String> names) {
        columns = List.copyOf(names);
        return this;
    }

    /** The column of non-negative row weights. */
    public TableReader weights(String column) {
        weights = column;
        return this;
    }

    /** Reads the target as this label against all others. */
    public TableReader positive(String label) {
        positive = label;
        return this;
    }

    /** Reads the target as this loss needs it. By default a text or 0/1 target is labels, and any other is numbers. */
    public TableReader loss(Loss intended) {
        loss = intended;
        return this;
    }

    /** Receives a sentence about dropped rows, columns left out, and the like. */
    public TableReader onNotice(Consumer<String> listener) {
        notices = listener;
        return this;
    }

    /**
     * Reads a file.
     *
     * @throws BadInputException with the cause and the place, if the file cannot be read or used
     */
    public Dataset read(Path file) {
        return read(Source.of(file));
    }

    /** As {@link #read(Path)}. Closes the stream. */
    public Dataset read(InputStream stream) {
        return read(new Source("the table", () -> stream));
    }

    private Dataset read(Source source) {
        return Table.read(source, new Roles(target, columns, List.of(), weights, positive, loss), notices)
                .data();
    }
}
