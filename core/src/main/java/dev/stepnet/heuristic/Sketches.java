package dev.stepnet.heuristic;

import dev.stepnet.codec.Decoder;
import dev.stepnet.codec.Encoder;
import dev.stepnet.search.Shape;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sketches as bytes. Their sizes follow from the shape, so only the weights are written. */
final class Sketches {
    private Sketches() {}

    static void write(Encoder out, @Nullable Sketch sketch) {
        out.optional(sketch, present -> {
            vectors(present).flatMapToDouble(Arrays::stream).forEach(out::real);
            out.whole(present.grown());
            out.real(present.loss());
        });
    }

    static @Nullable Sketch read(Decoder in, Sample sample, Shape shape) {
        return in.optional(() -> {
            Sketch blank = Sketch.empty(sample, shape);
            vectors(blank).forEach(vector -> Arrays.setAll(vector, j -> in.real()));
            return blank.copy(in.below(shape.width(0) + 1L), in.real());
        });
    }

    private static Stream<double[]> vectors(Sketch sketch) {
        return Stream.concat(Arrays.stream(sketch.layers()).flatMap(Arrays::stream), Arrays.stream(sketch.laws()));
    }
}
