package dev.stepnet.io;

import dev.stepnet.BreakTest;
import dev.stepnet.Breaks;
import dev.stepnet.Fit;
import dev.stepnet.Selection;
import dev.stepnet.SizeSelection;
import dev.stepnet.StandardErrors;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.exact.Fractions;
import dev.stepnet.io.file.OutputFile;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.BreakGaps;
import dev.stepnet.io.model.BreakTestRecord;
import dev.stepnet.io.model.ErrorsRecord;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.model.TrainingRecord;
import dev.stepnet.io.model.ValidationRecord;
import dev.stepnet.io.prose.ModelText;
import dev.stepnet.network.Network;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A network together with the codings of its columns and, if it was trained, the record of that. It is what a model
 * file holds. It is immutable, and can be used from many threads.
 *
 * <pre>{@code
 * CodedTable table = TableReader.forTarget("flow").readCoded(Path.of("nile.csv"));
 * Model model = Model.of(Trainer.builder().build().fit(table.data()), table);
 * model.save(Path.of("nile.json"));
 * }</pre>
 *
 * <p>{@link Exporter#of(Model)} exports it, and {@code dev.stepnet.report.Report} draws it.
 */
public final class Model {
    private final SavedModel contents;

    private Model(SavedModel contents) {
        this.contents = contents;
    }

    /**
     * The model of a fit. A file cannot hold a caller's own loss, so such a fit gets no training record.
     *
     * @param table the one whose {@link CodedTable#data} were fitted
     * @throws BadInputException if the fit has other columns, labels or another number of rows
     */
    public static Model of(Fit fit, CodedTable table) {
        Dataset data = table.data();
        Network network = fit.network();
        if (fit.rows() != data.totalCount()
                || !data.columns().keySet().containsAll(network.inputs())
                || !(data.labels().isEmpty() || data.labels().equals(network.labels()))) {
            throw new BadInputException("the fit was made from other data than this table's");
        }
        return fit.loss().function().isPresent()
                ? of(network, table)
                : new Model(new SavedModel(network, table.codings(), table.recordOf(fit)));
    }

    /** The model of a selection's choice. After cross-validation it also records the held-out figures, for its report. */
    public static Model of(Selection selection, CodedTable table) {
        return of(selection.chosen().fit(), table).with(ValidationRecord.of(selection));
    }

    /** The same for a selection by size. */
    public static Model of(SizeSelection selection, CodedTable table) {
        return of(selection.fit(), table).with(ValidationRecord.of(selection));
    }

    private Model with(Optional<ValidationRecord> validation) {
        TrainingRecord training = contents.training();
        return training == null || validation.isEmpty()
                ? this
                : new Model(new SavedModel(network(), contents.codings(), training.with(validation.get())));
    }

    /** A network without a training record, all of whose inputs are numbers. */
    public static Model of(Network network) {
        return new Model(new SavedModel(network, null));
    }

    /** A network without a training record, which reads the columns of a table as they were coded. */
    public static Model of(Network network, CodedTable table) {
        return new Model(new SavedModel(network, table.codings(), null));
    }

    /** Not API: for stepnet's other modules. */
    @SuppressWarnings("exports")
    public static Model of(SavedModel contents) {
        return new Model(contents);
    }

    /**
     * Reads a model file.
     *
     * @throws BadInputException if it is unreadable, damaged or of a newer version
     */
    public static Model load(Path file) {
        return new Model(SavedModel.read(Source.of(file)));
    }

    /** As {@link #load}, from the bytes of a model file. */
    public static Model fromBytes(byte[] bytes) {
        return new Model(SavedModel.read(new Source("the data", () -> new ByteArrayInputStream(bytes))));
    }

    /**
     * Writes a model file, whole or not at all.
     *
     * @throws BadInputException if it cannot be written, or would be too large to read back
     */
    public void save(Path file) {
        byte[] bytes = toBytes();
        OutputFile.writeBytes(file, out -> out.write(bytes));
    }

    /** The bytes that {@link #save} writes. */
    public byte[] toBytes() {
        return contents.toJson();
    }

    /**
     * This model with the intervals that {@link Breaks#bootstrap} found for its fit, at this level and with this seed.
     *
     * @throws BadInputException if the breaks are another model's, or a file could not hold the level or the seed
     */
    public Model withIntervals(Breaks breaks, double level, int seed) {
        if (!(level > 0 && level < 1) || seed < 0) {
            throw new BadInputException("the level must lie between 0 and 1, and the seed cannot be negative");
        }
        boolean found = breaks.list().stream().anyMatch(one -> one.lowest().isPresent());
        BreakGaps gaps = BreakGaps.of(
                breaks.list(),
                found ? new BreakGaps.Bootstrap(breaks.replicates(), Fractions.shortestDecimal(level), seed) : null);
        TrainingRecord training = contents.training();
        if (training == null || !training.breaks().hasSamePlaces(gaps)) {
            throw new BadInputException("these are not the breaks of the fit that this model records");
        }
        return new Model(new SavedModel(network(), contents.codings(), training.with(gaps)));
    }

    /**
     * This model with the standard errors of its fit.
     *
     * @throws BadInputException if they are another model's, or this is a wide sum that lists no regions
     */
    public Model withErrors(StandardErrors errors) {
        return new Model(
                new SavedModel(network(), contents.codings(), training().with(ErrorsRecord.of(errors, training()))));
    }

    /**
     * This model with the test of its fit against no break.
     *
     * @throws BadInputException if the model was not trained, or a file could not hold the seed
     */
    public Model withBreakTest(BreakTest test) {
        return new Model(
                new SavedModel(network(), contents.codings(), training().with(BreakTestRecord.of(test))));
    }

    private TrainingRecord training() {
        TrainingRecord training = contents.training();
        if (training == null) {
            throw new BadInputException("this model records no fit");
        }
        return training;
    }

    /** The network. Its inputs are the {@link #columns} after coding. */
    public Network network() {
        return contents.network();
    }

    /** The columns that a table needs for this model. */
    public List<String> columns() {
        return contents.columns();
    }

    /** The rules and regions, what is proved, and how the model was made, as {@code stepnet show} prints them. */
    public String describe() {
        return ModelText.result(contents) + ModelText.provenance(contents);
    }

    /** Short for {@code TableReader.forModel(model).predict(table)}; the reader also takes options and gives notices. */
    public List<Optional<Prediction>> predict(Path table) {
        return TableReader.forModel(this).predict(table);
    }

    /** Not API: for stepnet's other modules. */
    @SuppressWarnings("exports")
    public SavedModel contents() {
        return contents;
    }

    @Override
    public String toString() {
        return "Model[columns=" + columns() + "]";
    }
}
