package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static dev.stepnet.compile.Samples.indicator;
import static dev.stepnet.compile.Samples.input;
import static dev.stepnet.compile.Samples.names;
import static dev.stepnet.compile.Samples.size;
import static dev.stepnet.compile.Samples.unlimited;
import static dev.stepnet.compile.Samples.walls;
import static dev.stepnet.compile.Samples.widths;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Compilation;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.testing.Seeds;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class SizesTest {
    private static final NetworkCompiler EXACT = NetworkCompiler.builder().build();

    @Test
    void onePolyhedronKeepsJustTheWallsThatItNeeds() {
        Seeds.repeat(100, "polyhedron", random -> {
            int inputs = 2 + random.nextInt(2);
            List<Condition> conditions = new ArrayList<>();
            for (int count = 3 + random.nextInt(4); count > 0; count--) {
                Affine wall = affine(random, inputs, 1);
                conditions.add(
                        random.nextInt(3) == 0
                                ? Condition.less(wall, Affine.ZERO)
                                : Condition.atMost(wall, Affine.ZERO));
            }
            Pieces pieces = indicator(inputs, conditions);
            Network network = EXACT.compile(pieces).network();
            var points = Faces.of(walls(pieces), inputs).values();
            points.forEach(point -> assertEquals(Faces.law(pieces, point).orElseThrow(), Faces.law(network, point)));
            assertTrue(
                    size(network) <= walls(network).size() + 1 && walls(network).size() <= conditions.size());
            for (Affine wall : walls(network)) {
                assertTrue(
                        points.stream()
                                        .anyMatch(point -> walls(network).stream()
                                                .allMatch(other ->
                                                        isInside(other, point, points, pieces) != other.equals(wall)))
                                || network.layers().size() == 1,
                        "a wall alone keeps out some point");
            }
        });
    }

    private static boolean isInside(
            Affine wall, List<BigFraction> point, Collection<List<BigFraction>> points, Pieces pieces) {
        List<BigFraction> inside = points.stream()
                .filter(other -> !Faces.law(pieces, other).orElseThrow().equals(Affine.ZERO))
                .findFirst()
                .orElseThrow();
        return (wall.apply(point::get).signum() > 0) == (wall.apply(inside::get).signum() > 0);
    }

    @Test
    void polyhedraWithTooManyCornersStillCompile() {
        Random random = new Random(1);
        List<Condition> box = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Affine input = input(i);
            box.addAll(List.of(Condition.atLeast(input, Affine.ZERO), Condition.less(input, affine(1))));
        }
        Compilation compiled = EXACT.compile(indicator(40, box));
        assertEquals(81, size(compiled.network()));
        assertEquals(BigInteger.valueOf(5).pow(40), compiled.bounds().faces());
        box.add(Condition.less(affine(random.longs(41, 1, 9).toArray()), affine(50)));
        compiled = EXACT.compile(indicator(40, box));
        assertEquals(82, size(compiled.network()));
        assertFalse(compiled.bounds().isComplete());
    }

    @Test
    void aPolygonWithMoreWallsThanAWordHasBits() {
        List<Condition> tangents = IntStream.range(-70, 70)
                .mapToObj(i -> Condition.atMost(affine(2L * i, -1, (long) -i * i), Affine.ZERO))
                .toList();
        Network network = EXACT.compile(indicator(2, tangents)).network();
        assertEquals(141, size(network));
        assertEquals(List.of(1.0, 0.0), List.of(network.predict(69, 4761), network.predict(69, 4760.9)));
    }

    @Test
    void piecesThatOneWallPartsTakeOneNeuronEach() {
        int n = 9;
        List<Affine> inputs = IntStream.range(0, n).mapToObj(Samples::input).toList();
        Pieces.Builder largest = Pieces.builder(names(n));
        for (Affine input : inputs.subList(1, n)) {
            largest.piece(
                    input,
                    inputs.stream()
                            .map(other -> Condition.atLeast(input, other))
                            .toList());
        }
        Network network =
                EXACT.compile(largest.otherwise(inputs.get(0)).build()).network();
        assertEquals(n - 1, network.layers().get(1).size());
        Seeds.repeat(200, "ties", random -> {
            List<BigFraction> point =
                    random.ints(n, -1, 3).mapToObj(BigFraction::of).toList();
            assertEquals(Collections.max(point), Faces.value(network, point));
        });
    }

    @Test
    void boxesThatOverlapInEveryWayAreNotCutUp() {
        Random random = new Random(4);
        int n = 8;
        Pieces.Builder builder = Pieces.builder(names(n));
        for (int box = 1; box <= 10; box++) {
            List<Condition> sides = new ArrayList<>();
            for (int i = 0; i < n; i++) {
                Affine input = input(i);
                sides.add(Condition.atLeast(input, affine(random.nextInt(20))));
                sides.add(Condition.less(input, affine(80 + random.nextInt(20))));
            }
            builder.piece(affine(box), sides);
        }
        Pieces pieces = builder.otherwise(Affine.ZERO).build();
        Network network =
                NetworkCompiler.builder().maxCells(200).build().compile(pieces).network();
        assertTrue(network.layers().get(1).size() < 1 << 10);
        Seeds.repeat(50, "boxes", next -> {
            List<BigFraction> point =
                    next.ints(n, 5, 95).mapToObj(BigFraction::of).toList();
            assertEquals(Faces.law(pieces, point).orElseThrow().bias(), Faces.value(network, point));
        });
    }

    @Test
    void tilesOfOneValueMerge() {
        Pieces.Builder tiles = Pieces.builder(names(2));
        for (int i = 0; i < 16; i++) {
            tiles.piece(
                    affine(1),
                    Condition.atLeast(affine(1, 0, 0), affine(i / 4)),
                    Condition.less(affine(1, 0, 0), affine(i / 4 + 1)),
                    Condition.atLeast(affine(0, 1, 0), affine(i % 4)),
                    Condition.less(affine(0, 1, 0), affine(i % 4 + 1)));
        }
        assertEquals(5, size(EXACT.compile(tiles.otherwise(Affine.ZERO).build()).network()));
    }

    @Test
    void piecesWithTooManyCornersAreLaidOverEachOtherAsWritten() {
        int n = 24;
        List<Condition> box = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            box.addAll(List.of(Condition.atLeast(input(i), Affine.ZERO), Condition.less(input(i), affine(3))));
        }
        box.add(Condition.less(affine(new Random(1).longs(n + 1, 1, 9).toArray()), affine(99)));
        Pieces pieces = Pieces.builder(names(n))
                .piece(affine(4), Condition.greater(input(2), affine(1)))
                .piece(affine(2), Condition.greater(input(0), affine(1)), Condition.greater(input(1), affine(1)))
                .piece(affine(1), box)
                .otherwise(Affine.ZERO)
                .build();
        Network network = CircuitToNetwork.network(
                Overlay.of(OrderedPieces.of(pieces, unlimited()), n, unlimited()), names(n), List.of());
        assertEquals(4, widths(network).get(1), "three pieces, and what two of them share");
        Seeds.repeat(100, "as written", random -> {
            List<BigFraction> point = IntStream.range(0, n)
                    .mapToObj(i -> BigFraction.of(i < 4 ? random.nextInt(5) - 1 : 0))
                    .toList();
            assertEquals(Faces.law(pieces, point).orElseThrow().bias(), Faces.value(network, point));
        });
    }

    @Test
    void aSourceBeyondTheBoundIsCutDownHoweverLongThatTakes() {
        Random random = new Random(3);
        List<Affine> first =
                Stream.generate(() -> affine(random, 2, 99)).limit(14).toList();
        List<Affine> second =
                Stream.generate(() -> affine(random, 14, 99)).limit(2000).toList();
        List<Affine> terms = second.stream().map(gate -> affine(random, 0, 99)).toList();
        Compilation flat = EXACT.compile(Network.of(names(2), List.of(first, second), Affine.ZERO, terms, List.of()));
        assertTrue(size(flat.network()) <= flat.bounds().neurons().intValue());
    }

    @Test
    void aWallTakesTheLawBesideItWhereThatSavesANeuron() {
        Condition onWall = Condition.equal(input(0), Affine.ZERO);
        Condition upper = Condition.greater(input(1), Affine.ZERO);
        assertEquals(
                2,
                partitionTerms(Pieces.builder(names(2))
                        .piece(Affine.ZERO, onWall)
                        .piece(affine(1, 0, 1), upper)
                        .otherwise(input(0))));
        assertEquals(
                2,
                partitionTerms(Pieces.builder(names(2))
                        .piece(affine(1), onWall, upper, Condition.atMost(input(1), affine(1)))
                        .piece(Affine.ZERO, onWall)
                        .otherwise(input(0))));
    }

    private static int partitionTerms(Pieces.Builder pieces) {
        CellLimit cellLimit = unlimited();
        Circuit source = OrderedPieces.of(pieces.build(), cellLimit).circuit(cellLimit.meter());
        return Partition.of(source, Set.of(Hyperplane.of(input(0))), 2, cellLimit)
                .output()
                .terms()
                .size();
    }

    @Test
    void piecesWithTooManyCornersTakeOneNeuronEachIfTheyOnlyTouch() {
        int n = 24;
        Affine slant = affine(new Random(1).longs(n + 1, 1, 9).toArray());
        Pieces.Builder slices = Pieces.builder(names(n));
        for (int k = 1; k <= 3; k++) {
            List<Condition> slice = new ArrayList<>(
                    List.of(Condition.atLeast(slant, affine(20L * k)), Condition.less(slant, affine(20L * k + 20))));
            for (int i = 0; i < n; i++) {
                slice.addAll(List.of(Condition.atLeast(input(i), Affine.ZERO), Condition.less(input(i), affine(1))));
            }
            slices.piece(affine(k), slice);
        }
        OrderedPieces lines = OrderedPieces.of(slices.otherwise(Affine.ZERO).build(), unlimited());
        assertEquals(3, Overlay.of(lines, n, unlimited()).output().terms().size());
    }
}
