package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static dev.stepnet.compile.Samples.input;
import static dev.stepnet.compile.Samples.names;
import static dev.stepnet.compile.Samples.size;
import static dev.stepnet.compile.Samples.walls;
import static dev.stepnet.compile.Samples.widths;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Compilation;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.SizeBounds;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.ReluNetwork;
import dev.stepnet.testing.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ReluTest {
    private static final NetworkCompiler EXACT = NetworkCompiler.builder().build();

    @Test
    void reluNetworksAreRightOnEveryFace() {
        Seeds.repeat(60, "relu", random -> {
            int inputs = 1 + random.nextInt(3);
            ReluNetwork relu = Samples.relu(random, inputs, random.nextInt(inputs == 3 ? 3 : 4));
            Compilation compiled = EXACT.compile(relu);
            Network network = compiled.network();
            List<Affine> planes = Faces.hyperplanes(walls(network));
            assertEquals(planes.size(), walls(network).size(), "a wall of a continuous function needs one neuron");
            List<Affine> some = new ArrayList<>(planes.subList(0, Math.min(planes.size(), inputs == 3 ? 5 : 12)));
            some.add(affine(random, inputs, 9));
            for (List<BigFraction> point : Faces.of(some, inputs).values()) {
                assertEquals(value(relu, point), Faces.value(network, point));
            }
            assertTrue(network.layers().size()
                    <= Math.min(2, Math.min(inputs, relu.layers().size())));
            assertTrue(size(network) <= compiled.bounds().neurons().intValue());
        });
    }

    private static BigFraction value(ReluNetwork relu, List<BigFraction> point) {
        List<BigFraction> values = point;
        for (List<Affine> layer : relu.layers()) {
            List<BigFraction> below = values;
            values = layer.stream()
                    .map(unit -> unit.apply(below::get))
                    .map(value -> value.add(value.abs()).divide(2))
                    .toList();
        }
        return relu.output().apply(values::get);
    }

    @Test
    void oneLayerKeepsItsHingesInAnyNumberOfInputs() {
        List<Affine> units = IntStream.range(0, 40).mapToObj(Samples::input).toList();
        Affine sum = units.stream().reduce(Affine::plus).orElseThrow();
        assertEquals(
                Network.of(names(40), List.of(units), Affine.ZERO, units, List.of()),
                EXACT.compile(ReluNetwork.of(names(40), List.of(units), sum, List.of()))
                        .network());
    }

    @Test
    void onlyIndependentUnitsThatAreReadCountAgainstTheBudget() {
        NetworkCompiler small = NetworkCompiler.builder().maxCells(100).build();
        List<Affine> parallel =
                IntStream.range(0, 30).mapToObj(i -> affine(1, 1, i)).toList();
        Affine sum = IntStream.range(0, 30)
                .mapToObj(Samples::input)
                .reduce(Affine::plus)
                .orElseThrow();
        ReluNetwork ramp = ReluNetwork.of(names(2), List.of(parallel, List.of(sum)), input(0), List.of());
        assertEquals(List.of(30), widths(small.compile(ramp).network()));

        List<Affine> independent =
                IntStream.range(0, 30).mapToObj(Samples::input).toList();
        ReluNetwork idle = ReluNetwork.of(names(30), List.of(independent, List.of(input(7), sum)), input(0), List.of());
        assertEquals(List.of(input(7)), walls(small.compile(idle).network()));
    }

    @Test
    void theFacesOfBentWallsAreCounted() {
        // The last wall crosses three quadrants and two half-axes: 7 regions, 9 edges and 3 vertices.
        List<List<Affine>> layers = List.of(List.of(input(0), input(1)), List.of(affine(1, 1, -1)));
        SizeBounds bounds = EXACT.compile(ReluNetwork.of(names(2), layers, input(0), List.of()))
                .bounds();
        assertEquals(
                List.of(19, 7),
                List.of(bounds.faces().intValue(), bounds.pieces().intValue()));
    }
}
