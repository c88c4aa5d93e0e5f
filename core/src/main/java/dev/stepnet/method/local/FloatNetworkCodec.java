package dev.stepnet.method.local;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.problem.Shape;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Networks in doubles, as bytes. Their sizes follow from the shape, so only the weights are written. */
final class FloatNetworkCodec {
    private FloatNetworkCodec() {}

    static void write(Encoder out, @Nullable FloatNetwork floats) {
        out.optional(floats, present -> {
            vectors(present).flatMapToDouble(Arrays::stream).forEach(out::real);
            out.whole(present.grown());
            out.real(present.loss());
        });
    }

    static @Nullable FloatNetwork read(Decoder in, Sample sample, Shape shape) {
        return in.optional(() -> {
            FloatNetwork blank = FloatNetwork.empty(sample, shape);
            vectors(blank).forEach(vector -> Arrays.setAll(vector, j -> in.real()));
            return blank.copy(in.below(shape.width(0) + 1L), in.real());
        });
    }

    private static Stream<double[]> vectors(FloatNetwork floats) {
        return Stream.concat(Arrays.stream(floats.layers()).flatMap(Arrays::stream), Arrays.stream(floats.laws()));
    }
}
