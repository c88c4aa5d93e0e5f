package dev.stepnet.io;

import dev.stepnet.data.BadInputException;
import dev.stepnet.io.export.Dialect;
import dev.stepnet.io.export.Lowered;
import dev.stepnet.io.export.Target;
import dev.stepnet.io.file.OutputFile;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Network;
import java.nio.file.Path;
import java.util.OptionalInt;

/**
 * A network lowered to doubles, which can be saved for use without stepnet. Files are written whole or not at all.
 *
 * <p>{@link BadInputException} is thrown for a network that doubles or the target cannot hold, and for a file that
 * cannot be read or written.
 */
public final class Exporter {
    private final SavedModel saved;
    private final Lowered model;

    private Exporter(SavedModel saved) {
        this(saved, false);
    }

    private Exporter(SavedModel saved, boolean scores) {
        this.saved = saved;
        this.model = new Lowered(saved, scores);
    }

    /** Exports a network, all of whose inputs are numbers. It knows no loss, so under Poisson loss it gives the log-mean. */
    public static Exporter of(Network network) {
        return new Exporter(new SavedModel(network, null));
    }

    /** Exports a model, with its codings of dates and categories. */
    public static Exporter of(Model model) {
        return new Exporter(model.contents());
    }

    /** Exports a model file, with its codings of dates and categories. */
    public static Exporter load(Path modelFile) {
        return new Exporter(SavedModel.read(Source.of(modelFile)));
    }

    /**
     * An exporter whose files also give the {@code score}, which is the network's output, and for a model trained under
     * logistic loss the {@code probability} of the second label. Its SQL is a list of named columns.
     */
    public Exporter withScores() {
        return new Exporter(saved, true);
    }

    /** How many walls doubles cannot keep exactly. A row within rounding error of such a wall may count as on it. */
    public int roundedWalls() {
        return model.accuracy().roundedWalls();
    }

    /**
     * A row is on the same side of every wall as in the network if its values, written to the same number of decimals,
     * have at most this many digits. Empty if no wall is rounded, since every row then is.
     */
    public OptionalInt exactDigits() {
        return model.accuracy().exactDigits();
    }

    /** A graph in doubles from {@code x[rows, inputs]} to {@code prediction[rows]}. */
    public void saveOnnx(Path file) {
        save(Target.ONNX.render(model), file);
    }

    /** C99 with {@code double stepnet_predict(const double *x)}. */
    public void saveC(Path file) {
        save(Target.C.render(model), file);
    }

    /** A module without imports, with {@code predict(row)} for a dict by column name. */
    public void savePython(Path file) {
        save(Target.PYTHON.render(model), file);
    }

    /** One expression over quoted column names, in {@link SqlDialect#STANDARD}. */
    public void saveSql(Path file) {
        saveSql(file, SqlDialect.STANDARD);
    }

    /** One expression over quoted column names, for one database engine. */
    public void saveSql(Path file, SqlDialect dialect) {
        save(Dialect.valueOf(dialect.name()).render(model), file);
    }

    private static void save(byte[] bytes, Path file) {
        OutputFile.writeBytes(file, out -> out.write(bytes));
    }
}
