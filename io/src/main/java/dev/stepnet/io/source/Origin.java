package dev.stepnet.io.source;

import dev.stepnet.Compilation;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.Source;
import dev.stepnet.io.file.TextInput;
import dev.stepnet.io.file.WholeFile;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.io.onnx.OnnxOptions;
import dev.stepnet.io.onnx.OnnxReader;
import dev.stepnet.io.pieces.PiecesParser;
import dev.stepnet.io.text.OptionName;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Forest;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a file to be compiled holds.
 *
 * @param name how messages call the file
 * @param function {@link Pieces}, a {@link Forest}, a {@link ReluNetwork} or a {@link Network}
 * @param rounded the irrational constants that the function has as doubles, in words
 * @param isLogMean whether the function is the logarithm of what its model predicts
 */
public record Origin(String name, Object function, Codings codings, List<String> rounded, boolean isLogMean) {
    private static final int MAX_MEBIBYTES = 64;
    private static final int BYTES_SNIFFED = 32;

    /** Tells the file's kind by its content. The other parameters are those of {@link OnnxOptions}. */
    public static Origin read(Source source, @Nullable Path file, List<String> names, List<String> labels) {
        byte[] bytes = WholeFile.read(source, MAX_MEBIBYTES, "a file to compile");
        String name = source.name();
        if (isBinary(bytes)) {
            Set<String> rounded = new LinkedHashSet<>();
            Object function =
                    about(name, () -> OnnxReader.read(bytes, new OnnxOptions(file, names, labels, rounded::add)));
            return new Origin(name, function, Codings.NONE, List.copyOf(rounded), false);
        }
        if (!names.isEmpty()) {
            throw new BadInputException(
                    OptionName.NAMES + " is for ONNX models, and " + name + " names its own inputs");
        }
        if (!labels.isEmpty()) {
            throw new BadInputException(OptionName.LABELS + " is for ONNX models, and " + name + " is none");
        }
        String text = TextInput.decode(bytes);
        if (text.chars().filter(c -> c > ' ' && c != '\ufeff').findFirst().orElse(0) == '{') {
            SavedModel model = SavedModel.read(new Source(name, () -> new ByteArrayInputStream(bytes)));
            return new Origin(name, model.network(), model.codings(), List.of(), model.givesLogMeans());
        }
        return new Origin(name, about(name, () -> PiecesParser.parse(text)), Codings.NONE, List.of(), false);
    }

    /** An ONNX file starts with the tag of its version, which is a control character. */
    private static boolean isBinary(byte[] bytes) {
        byte[] start = Arrays.copyOf(bytes, Math.min(bytes.length, BYTES_SNIFFED));
        return TextInput.decode(start).chars().anyMatch(c -> c < '\t');
    }

    public Compilation compile(NetworkCompiler compiler) {
        return about(name, () -> {
            if (function instanceof Pieces pieces) {
                return compiler.compile(pieces);
            }
            if (function instanceof Forest forest) {
                return compiler.compile(forest);
            }
            return function instanceof ReluNetwork relu ? compiler.compile(relu) : compiler.compile((Network) function);
        });
    }

    private static <T> T about(String name, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw new BadInputException(name + ": " + e.getMessage(), e);
        }
    }
}
