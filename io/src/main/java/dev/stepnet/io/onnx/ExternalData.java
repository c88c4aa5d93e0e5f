package dev.stepnet.io.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import com.google.protobuf.ByteString;
import dev.stepnet.data.BadInputException;
import dev.stepnet.io.file.FileErrors;
import dev.stepnet.io.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the tensors that a model keeps in other files. Their bytes end up in the compiled network, so a stranger's
 * model must not reach beyond its own folder.
 */
final class ExternalData {
    private static final int MAX_MEBIBYTES = 64;
    private static final String ONE_FILE = "save the model as one file (in PyTorch, with external_data=False)";

    private record Range(Path file, long offset, long length) {}

    private final @Nullable Path model;

    ExternalData(@Nullable Path model) {
        this.model = model;
    }

    NodeProto inlined(NodeProto node) {
        NodeProto.Builder inlined = node.toBuilder();
        for (int i = 0; i < node.getAttributeCount(); i++) {
            AttributeProto attribute = node.getAttribute(i);
            if (attribute.hasT()) {
                inlined.setAttribute(i, attribute.toBuilder().setT(inlined(attribute.getT())));
            }
        }
        return inlined.build();
    }

    /** Comes before any tensor is read, so that too much data is refused however small the heap. */
    void requireWithinLimits(List<TensorProto> tensors) {
        List<TensorProto> external =
                tensors.stream().filter(ExternalData::isExternal).toList();
        long allowance = MAX_MEBIBYTES << 20;
        for (TensorProto tensor : external) {
            allowance -= range(tensor).length();
            if (allowance < 0) {
                throw new BadInputException("the external data is larger than the limit of " + MAX_MEBIBYTES + " MiB");
            }
        }
        for (TensorProto tensor : external) {
            if (range(tensor).length() > (long) Double.BYTES * TensorDecoder.size(tensor)) {
                throw TensorDecoder.wrongSize(tensor);
            }
        }
    }

    /** The tensor must have passed {@link #requireWithinLimits}. */
    TensorProto inlined(TensorProto tensor) {
        if (!isExternal(tensor)) {
            return tensor;
        }
        Range range = range(tensor);
        try (InputStream stream = Files.newInputStream(range.file())) {
            stream.skipNBytes(range.offset());
            return tensor.toBuilder()
                    .setRawData(ByteString.copyFrom(stream.readNBytes((int) range.length())))
                    .build();
        } catch (IOException e) {
            throw FileErrors.cannotRead(Words.quote(location(tensor)), e);
        }
    }

    private static boolean isExternal(TensorProto tensor) {
        return tensor.getDataLocation() == TensorProto.DataLocation.EXTERNAL;
    }

    private static String location(TensorProto tensor) {
        return entry(tensor, "location").orElse("");
    }

    private Range range(TensorProto tensor) {
        String location = location(tensor);
        String subject = TensorDecoder.name(tensor) + " is kept in the file " + Words.quote(location);
        try {
            return range(tensor, file(location, subject), subject);
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new BadInputException(subject + ", which is missing; put it beside the model, or " + ONE_FILE, e);
        } catch (IOException e) {
            throw FileErrors.cannotRead(Words.quote(location), e);
        }
    }

    private Path file(String location, String subject) throws IOException {
        if (model == null) {
            throw new BadInputException(
                    subject + ", which cannot be found from standard input; give the model's path, or " + ONE_FILE);
        }
        Path folder = model.toAbsolutePath().resolveSibling("").toRealPath();
        Path relative = folder.getFileSystem().getPath(location).normalize();
        // The name is judged first, so that no file outside is even looked for. Then links are followed.
        if (relative.getRoot() == null && !relative.startsWith("..")) {
            Path file = folder.resolve(relative).toRealPath();
            if (file.startsWith(folder) && Files.isRegularFile(file)) {
                return file;
            }
        }
        throw new BadInputException(
                subject + ", but only plain files within the model's folder are read, by relative paths; " + ONE_FILE);
    }

    private static Range range(TensorProto tensor, Path file, String subject) throws IOException {
        long size = Files.size(file);
        long offset = entry(tensor, "offset").map(ExternalData::count).orElse(0L);
        long length = entry(tensor, "length").map(ExternalData::count).orElse(size - offset);
        if (offset < 0 || length < 0 || length > size - offset) {
            throw new BadInputException(subject + ", but its offset and length do not fit that file's "
                    + Words.count(size, "byte") + "; export the model again");
        }
        return new Range(file, offset, length);
    }

    private static Optional<String> entry(TensorProto tensor, String key) {
        return tensor.getExternalDataList().stream()
                .filter(entry -> entry.getKey().equals(key))
                .map(StringStringEntryProto::getValue)
                .findFirst();
    }

    /** Negative if the text is no count. */
    private static long count(String text) {
        return text.matches("[0-9]{1,18}") ? Long.parseLong(text) : -1;
    }
}
