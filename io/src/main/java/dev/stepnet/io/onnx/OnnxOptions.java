package dev.stepnet.io.onnx;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an ONNX model's bytes do not say.
 *
 * @param file where the model lies, with its external data beside it; null for a stream
 * @param names a name for each column, or none
 * @param labels the names of classes 0 and 1, which make the model a classifier; or none
 * @param onRounding is told, in words, of each irrational constant that is rounded to a double
 */
public record OnnxOptions(@Nullable Path file, List<String> names, List<String> labels, Consumer<String> onRounding) {}
