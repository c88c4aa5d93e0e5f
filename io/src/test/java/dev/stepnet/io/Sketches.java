package dev.stepnet.io;

import dev.stepnet.exact.Fractions;
import dev.stepnet.io.model.Codings;
import dev.stepnet.io.model.SavedModel;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Short ways to write networks and rows. */
final class Sketches {
    static final List<String> NO_YES = List.of("no", "yes");

    private Sketches() {}

    static BigFraction number(String text) {
        String[] parts = (text + "/1").split("/", -1);
        return Fractions.of(new BigDecimal(parts[0])).divide(Fractions.of(new BigDecimal(parts[1])));
    }

    /** Reads {@code 2 0 -1/3 5} as 2 v0 - v2 / 3 + 5. */
    static Affine affine(String text) {
        String[] numbers = text.split(" ", -1);
        Map<Integer, BigFraction> weights = new HashMap<>();
        for (int i = 0; i < numbers.length - 1; i++) {
            weights.put(i, number(numbers[i]));
        }
        return Affine.of(weights, number(numbers[numbers.length - 1]));
    }

    static List<Affine> layer(String... functions) {
        return Arrays.stream(functions).map(Sketches::affine).toList();
    }

    /** A network whose output is the sum of 2^j over the neurons j of the last layer that fire. */
    static Network showing(List<String> inputs, List<List<Affine>> layers) {
        List<Affine> terms = IntStream.range(0, layers.get(layers.size() - 1).size())
                .mapToObj(j -> Affine.constant(Fractions.powerOfTwo(j)))
                .toList();
        return Network.of(inputs, layers, Affine.ZERO, terms, List.of());
    }

    /** A model of the category c, whose output is the index of the row's level. */
    static SavedModel levelIndex(List<String> levels) {
        Codings codings = new Codings(Map.of(), Map.of("c", levels));
        Map<Integer, BigFraction> weights = new HashMap<>();
        IntStream.range(1, levels.size()).forEach(i -> weights.put(i - 1, BigFraction.of(i)));
        Affine index = Affine.of(weights, BigFraction.ZERO);
        return new SavedModel(
                Network.of(codings.inputs(List.of("c")), List.of(), index, List.of(), List.of()), codings, null);
    }

    static List<Object> row(Object... cells) {
        return Arrays.asList(cells);
    }

    /** Every row of this many of the values. */
    static List<List<Object>> grid(int columns, double... values) {
        return IntStream.range(0, (int) Math.pow(values.length, columns))
                .mapToObj(index -> IntStream.range(0, columns)
                        .<Object>mapToObj(i -> values[index / (int) Math.pow(values.length, i) % values.length])
                        .toList())
                .toList();
    }
}
