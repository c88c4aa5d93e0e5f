package dev.stepnet.network;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.stepnet.exact.Fractions;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class BoxLayerTest {
    private static final List<String> INPUTS = List.of("a", "b", "c", "d");
    private static final int WALLS_PER_INPUT = 12;

    /** A few places, some of which doubles cannot tell apart, so that walls coincide and rows lie on them. */
    private static BigDecimal place(Random random) {
        return BigDecimal.valueOf(random.nextInt(7) - 3, 1).add(BigDecimal.valueOf(random.nextInt(3) - 1, 25));
    }

    private static List<Affine> walls(Random random) {
        return IntStream.range(0, INPUTS.size() * WALLS_PER_INPUT)
                .mapToObj(j -> Affine.of(Map.of(j % INPUTS.size(), BigFraction.ONE), Fractions.of(place(random)))
                        .times(BigFraction.of(random.nextBoolean() ? -2 : 3, 1 + random.nextInt(3))))
                .toList();
    }

    /** Some walls must fire and others must not. The last input is rare, as a level of a category is. */
    private static Affine conjunction(Random random, int number) {
        Map<Integer, BigFraction> signs = new HashMap<>();
        for (int k = random.nextInt(5); k > 0; k--) {
            int input = random.nextInt(number / Long.SIZE == 2 ? INPUTS.size() : INPUTS.size() - 1);
            signs.put(
                    random.nextInt(WALLS_PER_INPUT) * INPUTS.size() + input,
                    BigFraction.of(random.nextBoolean() ? 1 : -1));
        }
        long needed = signs.values().stream().filter(sign -> sign.signum() > 0).count();
        return Affine.of(signs, BigFraction.of(1 - 2 * needed, 2));
    }

    /** Compares with the definition, and returns which layer was read as boxes. */
    private static int check(Random random, List<List<Affine>> layers, int rows) {
        List<Affine> terms = Stream.generate(() -> Affine.constant(BigFraction.of(random.nextLong(), 1024)))
                .limit(layers.get(layers.size() - 1).size())
                .toList();
        Network network = Network.of(INPUTS, layers, Affine.ZERO, terms, List.of());
        Evaluator evaluator = new Evaluator(network);
        for (int i = 0; i < rows; i++) {
            List<BigDecimal> row =
                    Stream.generate(() -> place(random)).limit(INPUTS.size()).toList();
            assertEquals(network.region(row), evaluator.region(row));
            assertEquals(network.output(row), evaluator.output(row));
        }
        FirstLayer first = new FirstLayer(layers.get(0));
        BoxLayer boxes = BoxLayer.of(
                first,
                layers.size() > 1 ? new LaterLayer(layers.get(1), layers.get(0).size()) : null);
        assertNotNull(boxes);
        return boxes.depth();
    }

    @Test
    void conjunctionsOfWallsAreBoxes() {
        Seeds.repeat(6, "boxes", random -> {
            List<Affine> second = IntStream.range(0, 700)
                    .mapToObj(j -> conjunction(random, j))
                    .toList();
            List<List<Affine>> layers = new ArrayList<>(List.of(walls(random), second));
            assertEquals(2, check(random, layers, 20));
            layers.add(Collections.nCopies(2, conjunction(random, 0)));
            assertEquals(2, check(random, layers, 3));
        });
    }

    @Test
    void aWideSumOfStepsIsBisected() {
        Seeds.repeat(10, "steps", random -> assertEquals(1, check(random, List.of(walls(random)), 20)));
    }

    @Test
    void anyOtherGateIsTakenForABoxOnlyIfItIsOne() {
        List<Integer> depths = new ArrayList<>();
        Seeds.repeat(150, "gates", random -> {
            Map<Integer, BigFraction> weights = new HashMap<>();
            random.ints(4, 0, 12).forEach(wall -> weights.put(wall, BigFraction.of(random.nextInt(7) - 3)));
            Affine gate = Affine.of(weights, BigFraction.of(random.nextInt(5) - 3));
            depths.add(check(random, List.of(walls(random), List.of(gate)), 12));
        });
        assertEquals(List.of(1, 2), depths.stream().distinct().sorted().toList());
    }

    @Test
    void weightsBeyondALongAreNotReadAsBoxes() {
        Random random = new Random(1);
        BigFraction huge = Fractions.powerOfTwo(64);
        Affine gate = Affine.of(Map.of(0, huge, 1, huge), huge.negate());
        assertEquals(1, check(random, List.of(walls(random), List.of(gate)), 40));
    }
}
