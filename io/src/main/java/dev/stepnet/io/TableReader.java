package dev.stepnet.io;

import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.io.coding.LoadedTable;
import dev.stepnet.io.coding.Predictions;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.Preparation;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.table.Roles;
import dev.stepnet.io.table.TableFormat;
import dev.stepnet.io.text.DateOrder;
import dev.stepnet.loss.Loss;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a CSV, TSV or xlsx file, as the command line does. How the file was saved is worked out from it; where it is
 * ambiguous, the error names an option, and the method of that name settles it.
 *
 * <pre>{@code
 * Dataset data = TableReader.forTarget("flow").columns(List.of("year")).read(Path.of("nile.csv"));
 * }</pre>
 */
public final class TableReader {
    private final @Nullable String target;
    private final @Nullable SavedModel model;
    private @Nullable List<String> columns;
    private List<String> categories = List.of();
    private @Nullable String weights;
    private @Nullable String counts;
    private @Nullable String positive;
    private @Nullable Loss loss;
    private @Nullable Character separator;
    private @Nullable Character decimal;
    private @Nullable Charset encoding;
    private @Nullable Integer headerLine;
    private @Nullable String sheet;
    private @Nullable DateOrder dateOrder;
    private boolean matchCase;
    private boolean allColumns;
    private List<String> excluded = List.of();
    private boolean keepMissing;
    private boolean balance;
    private Consumer<String> notices = notice -> {};

    private TableReader(@Nullable String target, @Nullable SavedModel model) {
        this.target = target;
        this.model = model;
    }

    /** A reader of training data. By default, rows with a missing value in a used column are dropped. */
    public static TableReader forTarget(String column) {
        return new TableReader(Objects.requireNonNull(column), null);
    }

    /**
     * A reader of rows to apply a saved model to, with {@link #readRows}. The model chooses and codes the columns.
     *
     * @throws BadInputException if the model file cannot be read
     */
    public static TableReader forModel(Path modelFile) {
        return forModel(Model.load(modelFile));
    }

    /** A reader of rows to apply a model to, with {@link #predict} or {@link #readRows}. */
    public static TableReader forModel(Model model) {
        return new TableReader(null, model.contents());
    }

    /**
     * The columns that a network may read: numbers, dates, or text, which becomes indicators. By default, every other
     * numeric column less the weights and the counts or, if there is none, the dates.
     */
    public TableReader columns(List<String> names) {
        columns = List.copyOf(names);
        return this;
    }

    /** Also takes text and true/false columns by default, as categories, and leaves out row numbers and identifiers. */
    public TableReader allColumns() {
        allColumns = true;
        return this;
    }

    /** Leaves these out of the default columns. */
    public TableReader exclude(List<String> names) {
        excluded = List.copyOf(names);
        return this;
    }

    /**
     * Keeps rows with missing inputs. A number or date is filled with the column's median, and the input {@code COLUMN is
     * missing} is added. In a category, missing is a level. A model of the table then answers for every row.
     */
    public TableReader keepMissing() {
        keepMissing = true;
        return this;
    }

    /** Weights the two labels equally, as {@link Dataset#balanced} does. */
    public TableReader balance() {
        balance = true;
        return this;
    }

    /** Reads these columns as categories, even if they hold numbers or dates. */
    public TableReader categories(List<String> names) {
        categories = List.copyOf(names);
        return this;
    }

    /** The column of non-negative row weights. */
    public TableReader weights(String column) {
        weights = column;
        return this;
    }

    /** The column that says how often each row occurred, as {@link Dataset.Builder#counts}. Rows with 0 are left out. */
    public TableReader counts(String column) {
        counts = column;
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

    public TableReader separator(char between) {
        separator = between;
        return this;
    }

    /** The decimal mark: a point or a comma. */
    public TableReader decimal(char mark) {
        decimal = mark;
        return this;
    }

    /** For text without a byte-order mark. */
    public TableReader encoding(Charset charset) {
        encoding = charset;
        return this;
    }

    /** The line of the column names, counted from 1. */
    public TableReader headerLine(int line) {
        headerLine = line;
        return this;
    }

    /** A workbook's sheet: its name, or else its position counted from 1. */
    public TableReader sheet(String name) {
        sheet = name;
        return this;
    }

    /** {@code "dmy"}, {@code "mdy"} or {@code "ymd"}, for dates such as 03/04/20. */
    public TableReader dateOrder(String order) {
        dateOrder = DateOrder.parse(order);
        return this;
    }

    /** Keeps apart labels and categories that differ only in case. */
    public TableReader matchCase() {
        matchCase = true;
        return this;
    }

    /** Receives a sentence about dropped rows, columns left out, and the like. */
    public TableReader onNotice(Consumer<String> listener) {
        notices = listener;
        return this;
    }

    /**
     * Reads training data.
     *
     * @throws BadInputException with the cause and the place, if the file cannot be read or used
     * @throws IllegalStateException unless the reader came from {@link #forTarget}
     */
    public Dataset read(Path file) {
        return readCoded(file).data();
    }

    /** As {@link #read(Path)}. Closes the stream. */
    public Dataset read(InputStream stream) {
        return readCoded(stream).data();
    }

    /** As {@link #read(Path)}, and keeps how dates and categories were coded, to be saved with the model. */
    public CodedTable readCoded(Path file) {
        return readCoded(Source.of(file));
    }

    /** As {@link #readCoded(Path)}. Closes the stream. */
    public CodedTable readCoded(InputStream stream) {
        return readCoded(source(stream));
    }

    private CodedTable readCoded(Source source) {
        if (target == null) {
            throw new IllegalStateException("a reader for a model reads with readRows");
        }
        Roles roles = new Roles(target, columns, List.of(), weights, positive, loss, categories);
        Preparation preparation = new Preparation(allColumns, excluded, keepMissing, balance, counts);
        return CodedTable.of(LoadedTable.read(source, format(), roles, preparation, notices));
    }

    /**
     * Reads each row as the values that the model's network takes. Unless the model has fills, a row is empty if
     * a value is missing, or is a category that training did not see.
     *
     * @throws BadInputException with the cause and the place, if the file cannot be read or used
     * @throws IllegalStateException unless the reader came from {@link #forModel}
     */
    public List<Optional<List<BigDecimal>>> readRows(Path file) {
        return open(Source.of(file)).inputs();
    }

    /** As {@link #readRows(Path)}. Closes the stream. */
    public List<Optional<List<BigDecimal>>> readRows(InputStream stream) {
        return open(source(stream)).inputs();
    }

    /**
     * The model's prediction for each row. It is empty where {@link #readRows} gives nothing.
     *
     * @throws BadInputException with the cause and the place, if the file cannot be read or used
     * @throws IllegalStateException unless the reader came from {@link #forModel}
     */
    public List<Optional<Prediction>> predict(Path file) {
        return open(Source.of(file)).all(Prediction::new);
    }

    /** As {@link #predict(Path)}. Closes the stream. */
    public List<Optional<Prediction>> predict(InputStream stream) {
        return open(source(stream)).all(Prediction::new);
    }

    /** Not API: a table with this reader's model and options, for stepnet's other modules. */
    @SuppressWarnings("exports")
    public Predictions open(Source source) {
        if (model == null) {
            throw new IllegalStateException("only a reader from forModel reads rows for a model");
        }
        return new Predictions(model, source, format(), notices);
    }

    private static Source source(InputStream stream) {
        return new Source("the table", () -> stream);
    }

    private TableFormat format() {
        return new TableFormat(separator, decimal, encoding, headerLine, sheet, dateOrder, matchCase);
    }
}
