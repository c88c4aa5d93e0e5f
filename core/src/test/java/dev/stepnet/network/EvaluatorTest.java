package dev.stepnet.network;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.IntegerAffine;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
    private static Affine affine(int... weightsThenBias) {
        int inputs = weightsThenBias.length - 1;
        return Affine.of(
                IntStream.range(0, inputs)
                        .boxed()
                        .collect(Collectors.toMap(i -> i, i -> BigFraction.of(weightsThenBias[i]))),
                BigFraction.of(weightsThenBias[inputs]));
    }

    private static List<Affine> functions(Random random, int count, int inputs) {
        return IntStream.range(0, count)
                .mapToObj(j ->
                        affine(random.ints(inputs + 1L, -2, 3).toArray()).times(BigFraction.of(1, j % 2 == 0 ? -3 : 2)))
                .toList();
    }

    private static Network random(Random random, int depth) {
        List<List<Affine>> layers = new ArrayList<>();
        int below = 2;
        while (layers.size() < depth) {
            int width = 1 + random.nextInt(random.nextBoolean() ? 5 : 80);
            layers.add(functions(random, width, below));
            below = width;
        }
        return Network.of(
                List.of("x", "y"),
                layers,
                functions(random, 1, 2).get(0),
                functions(random, depth == 0 ? 0 : below, random.nextInt(3)),
                List.of());
    }

    private static void check(Network network, Evaluator evaluator, BigDecimal... values) {
        List<BigDecimal> row = List.of(values);
        BitSet region = evaluator.region(row);
        assertEquals(network.region(row), region, () -> network + " at " + row);
        IntegerAffine law = evaluator.law(region).reduced();
        // A caller may do as it likes with a result.
        region.clear();
        assertEquals(network.output(row), evaluator.output(row));
        assertEquals(
                network.output(row), Fractions.of(law.numerator(row::get)).divide(Fractions.of(law.denominator())));
    }

    private static void check(Network network, String... rows) {
        Evaluator evaluator = new Evaluator(network);
        for (String row : rows) {
            check(
                    network,
                    evaluator,
                    Stream.of(row.split(" ")).map(BigDecimal::new).toArray(BigDecimal[]::new));
        }
    }

    private static Network network(List<List<Affine>> layers) {
        List<Affine> terms = Collections.nCopies(layers.get(layers.size() - 1).size(), affine(1));
        return Network.of(List.of("x", "y"), layers, Affine.ZERO, terms, List.of());
    }

    @Test
    void agreesWithTheNetworkOnAndOffItsWalls() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            Network network = random(random, trial % 4);
            Evaluator evaluator = new Evaluator(network);
            for (int row = 0; row < 20; row++) {
                check(
                        network,
                        evaluator,
                        random.ints(2, -4, 5)
                                .mapToObj(k -> BigDecimal.valueOf(5L * k, 1))
                                .toArray(BigDecimal[]::new));
            }
        }
    }

    @Test
    void doublesDecideNothingThatTheyRoundOrOverflow() {
        check(
                network(List.of(List.of(affine(3, -1, 0)))),
                "0.1 0.3",
                "0.1 0.29999999999999999999",
                "1e-324 2e-324",
                "1e324 2e324",
                "1e324 3e324");
        check(
                network(List.of(List.of(affine(1, -1, 0)))),
                "1000000000000000000.1 1e18",
                "1e18 1000000000000000000.1",
                "1e-324 0");
    }

    @Test
    void rowsOfDoublesStandForTheirShortestDecimalsInAnyThread() {
        Seeds.repeat(12, "doubles", random -> {
            Network plain = random(random, random.nextInt(3));
            Network network =
                    Network.of(plain.inputs(), plain.layers(), plain.base(), plain.terms(), List.of("no", "yes"));
            List<double[]> rows = Stream.generate(() -> new double[] {
                        random.nextInt(-9, 10) / 10.0, random.nextInt(-9, 10) / (random.nextBoolean() ? 10.0 : 7.0)
                    })
                    .limit(40)
                    .toList();
            rows.parallelStream().forEach(row -> {
                List<BigDecimal> exact = List.of(Fractions.shortestDecimal(row[0]), Fractions.shortestDecimal(row[1]));
                assertEquals(network.output(exact).doubleValue(), network.predict(row));
                assertEquals(network.classify(exact), network.classify(row));
            });
        });
    }

    @Test
    void longTermsAddUpWithoutOverflow() {
        for (int width : new int[] {1, 2, 7, 200}) {
            Affine term = Affine.constant(Fractions.powerOfTwo(200).subtract(1));
            Network network = Network.of(
                    List.of("x", "y"),
                    List.of(Collections.nCopies(width, affine(1, 1, 0))),
                    term,
                    Collections.nCopies(width, term),
                    List.of());
            check(network, "1 1", "0 0", "1 0");
        }
    }

    @Test
    void refusesARowOrAPatternOfAnotherSize() {
        Evaluator evaluator = new Evaluator(network(List.of(List.of(affine(1, 1, 0)))));
        assertThrows(IllegalArgumentException.class, () -> evaluator.output(List.of(BigDecimal.ONE)));
        assertThrows(IndexOutOfBoundsException.class, () -> evaluator.law(BitSet.valueOf(new long[] {2})));
        assertThrows(IllegalArgumentException.class, () -> evaluator.region(BitSet.valueOf(new long[] {2})));
    }

    @Test
    void laterLayersMayHaveWeightsBeyondALong() {
        BigFraction huge = BigFraction.of(BigInteger.ONE.shiftLeft(63));
        Affine gate = Affine.of(Map.of(0, huge, 1, huge), huge.negate().add(1));
        check(network(List.of(List.of(affine(1, 0, 0), affine(0, 1, 0)), List.of(gate))), "1 1", "1 0", "0 0", "0 1");
    }
}
