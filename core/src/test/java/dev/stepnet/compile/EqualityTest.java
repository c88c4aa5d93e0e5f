package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static dev.stepnet.compile.Samples.names;
import static dev.stepnet.compile.Samples.walls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Analyzer;
import dev.stepnet.Difference;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.exact.Fractions;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.testing.Seeds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class EqualityTest {
    private static final Analyzer ANALYZER = Analyzer.builder().build();
    private static final Analyzer NO_CUTS = Analyzer.builder().maxCells(1).build();
    private static final BigFraction MINUS = BigFraction.of(-1);

    @Test
    void agreesWithTheWholeArrangement() {
        int[] outcomes = new int[2];
        Seeds.repeat(250, "equal", random -> {
            boolean classifier = random.nextInt(3) == 0;
            int inputs = 1 + random.nextInt(classifier ? 2 : 3);
            Network first = Samples.network(
                    random,
                    inputs,
                    1 + random.nextInt(3),
                    random.nextBoolean(),
                    classifier ? List.of("a", "b") : List.of());
            Network changed = changed(first, random);
            Network second = random.nextBoolean()
                    ? changed
                    : NetworkCompiler.builder().build().compile(changed).network();
            Network shuffled = shuffled(second, random);
            Optional<Difference> difference = ANALYZER.difference(first, shuffled);
            assertEquals(areEqual(first, second), difference.isEmpty());
            difference.ifPresent(found -> {
                assertEquals(Faces.value(first, found.point()), found.firstOutput());
                assertEquals(Faces.value(second, found.point()), found.secondOutput());
                assertNotEquals(prediction(first, found.point()), prediction(second, found.point()));
            });
            outcomes[difference.isEmpty() ? 0 : 1]++;
        });
        assertTrue(outcomes[0] > 40 && outcomes[1] > 40);
    }

    /** The same function, with its inputs in another order. */
    private static Network shuffled(Network network, Random random) {
        List<String> inputs = new ArrayList<>(network.inputs());
        Collections.shuffle(inputs, random);
        UnaryOperator<Affine> moved = function -> {
            Map<Integer, BigFraction> weights = new HashMap<>();
            function.weights()
                    .forEach((i, weight) ->
                            weights.put(inputs.indexOf(network.inputs().get(i)), weight));
            return Affine.of(weights, function.bias());
        };
        List<List<Affine>> layers = new ArrayList<>(network.layers());
        if (!layers.isEmpty()) {
            layers.set(0, layers.get(0).stream().map(moved).toList());
        }
        return Network.of(
                inputs,
                layers,
                moved.apply(network.base()),
                network.terms().stream().map(moved).toList(),
                network.labels());
    }

    private static Object prediction(Network network, List<BigFraction> point) {
        BigFraction value = Faces.value(network, point);
        return network.labels().isEmpty() ? value : network.labels().get(value.signum() > 0 ? 1 : 0);
    }

    /**
     * Moves a wall's own points to its other side, shifts one neuron, or changes the labels and perhaps the score's
     * sign. Any of these may change nothing.
     */
    private static Network changed(Network network, Random random) {
        if (!network.labels().isEmpty() && random.nextBoolean()) {
            BigFraction factor = BigFraction.of(random.nextInt(3) == 0 ? 1 : -2);
            List<Affine> terms =
                    network.terms().stream().map(term -> term.times(factor)).toList();
            List<String> labels = random.nextInt(3) == 0 ? List.of("a", "c") : List.of("b", "a");
            return Network.of(network.inputs(), network.layers(), network.base().times(factor), terms, labels);
        }
        if (random.nextBoolean()) {
            return NetworkCompiler.builder()
                    .almostEverywhere()
                    .build()
                    .compile(network)
                    .network();
        }
        List<List<Affine>> layers = new ArrayList<>(network.layers());
        int index = random.nextInt(layers.size());
        List<Affine> layer = new ArrayList<>(layers.get(index));
        layer.set(0, layer.get(0).plus(affine(1)));
        layers.set(index, layer);
        return Network.of(network.inputs(), layers, network.base(), network.terms(), network.labels());
    }

    private static boolean areEqual(Network first, Network second) {
        int inputs = first.inputs().size();
        List<Affine> planes = new ArrayList<>(Faces.hyperplanes(
                Stream.concat(walls(first).stream(), walls(second).stream()).toList()));
        var points = Faces.of(planes, inputs).values();
        if (first.labels().isEmpty()) {
            return points.stream()
                    .allMatch(point -> Faces.agree(Faces.law(first, point), Faces.law(second, point), planes, point));
        }
        points.forEach(point -> planes.addAll(List.of(Faces.law(first, point), Faces.law(second, point))));
        return Faces.of(Faces.hyperplanes(planes), inputs).values().stream()
                .allMatch(point -> prediction(first, point).equals(prediction(second, point)));
    }

    @Test
    void sharedWallsCancelWithoutAnyCut() {
        Random random = new Random(5);
        List<Affine> hinges =
                Stream.generate(() -> affine(random, 30, 99)).limit(60).toList();
        List<Affine> turned = hinges.stream().map(hinge -> hinge.times(MINUS)).toList();
        Affine sum = hinges.stream().reduce(Affine::plus).orElseThrow();
        // max(z, 0) = z + max(-z, 0)
        assertEquals(
                Optional.empty(),
                NO_CUTS.difference(
                        Network.of(names(30), List.of(hinges), Affine.ZERO, hinges, List.of()),
                        Network.of(names(30), List.of(turned), sum, turned, List.of())));
        List<Affine> gates =
                Stream.generate(() -> affine(random, 60, 99)).limit(5).toList();
        List<Affine> scaled =
                gates.stream().map(gate -> gate.times(BigFraction.of(3))).toList();
        assertEquals(
                Optional.empty(),
                NO_CUTS.difference(
                        Network.of(names(30), List.of(hinges, gates), sum, hinges.subList(0, 5), List.of("a", "b")),
                        Network.of(names(30), List.of(hinges, scaled), sum, hinges.subList(0, 5), List.of("a", "b"))));
    }

    @Test
    void aDifferenceOnOneSlantedWallGetsADecimalPoint() {
        Affine wall = affine(7, -7919, 1003);
        Network open = Network.of(names(2), List.of(List.of(wall)), Affine.ZERO, List.of(affine(1)), List.of());
        Network closed =
                Network.of(names(2), List.of(List.of(wall.times(MINUS))), affine(1), List.of(affine(-1)), List.of());
        List<BigFraction> point =
                ANALYZER.difference(open, closed).orElseThrow().point();
        assertEquals(0, wall.apply(point::get).signum());
        assertTrue(
                point.stream().allMatch(value -> Fractions.exactDecimal(value).isPresent()));
    }

    @Test
    void inputsThatDoNotMatterAreZeroInThePoint() {
        Network step =
                Network.of(names(3), List.of(List.of(affine(0, 2, 0, -1))), Affine.ZERO, List.of(affine(1)), List.of());
        Network zero = Network.of(names(3), List.of(), Affine.ZERO, List.of(), List.of());
        assertEquals(
                List.of(BigFraction.ZERO, BigFraction.ONE, BigFraction.ZERO),
                ANALYZER.difference(step, zero).orElseThrow().point());
    }

    @Test
    void wallsCloserThanDoublesCanTellAreToldApart() {
        Affine wall = affine(3, 7, -11);
        Affine moved = wall.plus(Affine.constant(BigFraction.of(1, 10).pow(40)));
        List<List<Affine>> both = List.of(List.of(wall, moved, affine(1, -1, 0)), List.of(affine(-2, 2, 2, -3)));
        Network sliver = Network.of(names(2), both, Affine.ZERO, List.of(affine(1)), List.of());
        Network zero = Network.of(List.of("x1", "y"), List.of(), Affine.ZERO, List.of(), List.of());
        Difference found = ANALYZER.difference(sliver, zero).orElseThrow();
        assertEquals(List.of("x0", "x1", "y"), found.inputs());
        assertEquals(BigFraction.ONE, Faces.value(sliver, found.point()));
    }

    @Test
    void aDecimalPointIsPreferredToOneFoundSooner() {
        for (int place : new int[] {-5, 5}) {
            List<Affine> first = List.of(affine(3, -1), affine(-3, 1), affine(2, -place), affine(-2, place));
            Network spikes =
                    Network.of(names(1), List.of(first), affine(2), Collections.nCopies(4, affine(-1)), List.of());
            Network zero = Network.of(names(1), List.of(), Affine.ZERO, List.of(), List.of());
            assertEquals(
                    List.of(BigFraction.of(place, 2)),
                    ANALYZER.difference(spikes, zero).orElseThrow().point());
        }
    }
}
