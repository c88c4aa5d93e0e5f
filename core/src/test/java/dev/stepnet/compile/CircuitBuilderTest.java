package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static dev.stepnet.compile.Samples.input;
import static dev.stepnet.compile.Samples.names;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class CircuitBuilderTest {
    private final CircuitBuilder builder = new CircuitBuilder(Meter.unlimited());

    /** A neuron on the steps of the inputs, given by its weights and then its bias. */
    private Sum gate(long... entries) {
        int inputs = entries.length - 1;
        List<Affine> steps = IntStream.range(0, inputs).mapToObj(Samples::input).toList();
        List<List<Affine>> layers = List.of(steps, List.of(affine(entries)));
        return builder.output(
                Network.of(names(inputs), layers, Affine.ZERO, List.of(affine(1)), List.of()),
                UnaryOperator.identity());
    }

    @Test
    void aGateKeepsItsTruthTable() {
        Seeds.repeat(500, "gates", random -> {
            long[] entries = random.longs(5, -6, 7).toArray();
            Circuit circuit = builder.finish(gate(entries));
            IntStream.range(0, 16)
                    .forEach(bits -> assertEquals(
                            Math.max(
                                    0,
                                    affine(entries)
                                            .apply(i -> BigFraction.of(bits >> i & 1))
                                            .signum()),
                            circuit.at(i -> BigFraction.of(bits >> i & 1), Meter.unlimited())
                                    .intValue()));
        });
    }

    @Test
    void theUsualSpellingsOfAGateAreOneNode() {
        assertEquals(gate(1, 1, 1, 0), gate(9, 4, 7, -3), "any of three");
        assertEquals(gate(1, 1, 1, -2), gate(9, 4, 7, -17), "all of three");
        assertEquals(gate(2, 1, 1, 1, 1, -3), gate(6, 3, 3, 3, 3, -10), "rescaled");
        assertEquals(
                gate(1, 1, 1, -1).terms().keySet(), gate(-1, -1, -1, 2).terms().keySet(), "complements");
    }

    @Test
    void gatesThatDifferInWeightsAloneAreNotEqual() {
        int[] literals = {0, 2};
        assertNotEquals(
                new CircuitNode.Gate(literals, List.of(BigInteger.ONE, BigInteger.TWO), BigInteger.TWO),
                new CircuitNode.Gate(literals, List.of(BigInteger.TWO, BigInteger.ONE), BigInteger.TWO));
    }

    @Test
    void aConjunctionReadsEachNodeOnce() {
        int x = builder.step(Hyperplane.of(input(0)));
        int y = builder.step(Hyperplane.of(input(1)));
        assertEquals(builder.all(x, y), builder.all(y, CircuitNode.ALWAYS, x, y));
        assertEquals(CircuitNode.NEVER, builder.all(y, x, CircuitNode.not(y)));
    }
}
