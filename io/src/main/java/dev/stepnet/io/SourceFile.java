package dev.stepnet.io;

import dev.stepnet.Compilation;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.pieces.PiecesParser;
import dev.stepnet.io.source.Origin;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The function in a pieces file, an ONNX model or a model file. Just one of its four views is present. */
public final class SourceFile {
    private final Origin origin;

    private SourceFile(Origin origin) {
        this.origin = origin;
    }

    /**
     * Reads a file, whose content tells its kind. An ONNX model's external data is read from the model's folder,
     * and its irrational constants, such as BatchNormalization's factors, are rounded to doubles.
     *
     * @throws BadInputException if it is unreadable or damaged, or holds a model that cannot be compiled
     */
    public static SourceFile read(Path file) {
        return read(file, List.of());
    }

    /** As {@link #read(Path)}, with a name for each column of an ONNX model. */
    public static SourceFile read(Path file, List<String> names) {
        return read(file, names, List.of());
    }

    /**
     * As {@link #read(Path, List)}, and makes an ONNX model a classifier. Class 1 is predicted where the second of
     * two scores is the larger, a lone score is above 0, a probability is above 0.5, or its own label is 1.
     *
     * @param names a name for each column, or none
     * @param labels the names of classes 0 and 1, or none
     */
    public static SourceFile read(Path file, List<String> names, List<String> labels) {
        return new SourceFile(Origin.read(Source.of(file), file, names, labels));
    }

    /**
     * Reads the text of a pieces file.
     *
     * @throws BadInputException with the line and the column of a syntax error
     */
    public static Pieces parsePieces(String text) {
        return PiecesParser.parse(text);
    }

    public Optional<Pieces> pieces() {
        return as(Pieces.class);
    }

    /** An ONNX model's trees, with each wall where the model switches for decimal inputs. */
    public Optional<Forest> forest() {
        return as(Forest.class);
    }

    public Optional<ReluNetwork> reluNetwork() {
        return as(ReluNetwork.class);
    }

    public Optional<Network> network() {
        return as(Network.class);
    }

    private <T> Optional<T> as(Class<T> kind) {
        return Optional.of(origin.function()).filter(kind::isInstance).map(kind::cast);
    }

    /** Hands the function, of whichever kind, to the compiler. */
    public Compilation compile(NetworkCompiler compiler) {
        return origin.compile(compiler);
    }
}
