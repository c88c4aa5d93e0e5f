package dev.stepnet.report.shape;

import static dev.stepnet.report.shape.Networks.affine;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class CircuitTest {
    private static void check(Network network, Circuit circuit, BigDecimal... row) {
        Circuit.Region region = circuit.region(new FirstLayer(network).firing(row));
        assertEquals(network.region(List.of(row)), region.pattern(), () -> network + " at " + List.of(row));
        assertEquals(
                network.output(List.of(row)),
                Fractions.of(region.law().numerator(i -> row[i]))
                        .divide(Fractions.of(region.law().denominator())));
    }

    private static void check(Network network, String... rows) {
        Circuit circuit = new Circuit(network);
        for (String row : rows) {
            check(
                    network,
                    circuit,
                    Stream.of(row.split(" ")).map(BigDecimal::new).toArray(BigDecimal[]::new));
        }
    }

    private static Network network(List<List<Affine>> layers) {
        return Network.of(List.of("x", "y"), layers, Affine.ZERO, List.of(affine(1)), List.of());
    }

    @Test
    void agreesWithTheNetworkOnAndOffItsWalls() {
        Random random = new Random(1);
        for (int trial = 0; trial < 100; trial++) {
            Network network = Networks.random(random, false);
            Circuit circuit = new Circuit(network);
            for (int row = 0; row < 20; row++) {
                check(
                        network,
                        circuit,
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
    void laterLayersMayHaveWeightsBeyondALong() {
        BigFraction huge = BigFraction.of(BigInteger.ONE.shiftLeft(63));
        Affine gate = Affine.of(Map.of(0, huge, 1, huge), huge.negate().add(1));
        check(network(List.of(List.of(affine(1, 0, 0), affine(0, 1, 0)), List.of(gate))), "1 1", "1 0", "0 0", "0 1");
    }
}
