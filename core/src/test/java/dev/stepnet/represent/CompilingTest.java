package dev.stepnet.represent;

import static dev.stepnet.represent.Samples.affine;
import static dev.stepnet.represent.Samples.names;
import static dev.stepnet.represent.Samples.size;
import static dev.stepnet.represent.Samples.walls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Analyzer;
import dev.stepnet.Compilation;
import dev.stepnet.Constructions;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.StopReason;
import dev.stepnet.UnfinishedException;
import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.Form;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import dev.stepnet.testing.Seeds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class CompilingTest {
    private static final NetworkCompiler EXACT = NetworkCompiler.builder().build();
    private static final NetworkCompiler ROUGH =
            NetworkCompiler.builder().almostEverywhere().build();

    @Test
    void piecesAreRightOnEveryFace() {
        Seeds.repeat(120, "pieces", random -> {
            int inputs = 1 + random.nextInt(3);
            boolean sloped = random.nextBoolean();
            Pieces pieces = Samples.pieces(random, inputs, sloped, true);
            check(
                    walls(pieces),
                    point -> Faces.law(pieces, point).orElseThrow(),
                    EXACT.compile(pieces),
                    ROUGH.compile(pieces));
            Network network = EXACT.compile(pieces).network();
            assertTrue(sloped
                    || Stream.concat(Stream.of(network.base()), network.terms().stream())
                            .allMatch(law -> law.weights().isEmpty()));
        });
    }

    @Test
    void deepNetworksAreFlattened() {
        Seeds.repeat(120, "flatten", random -> {
            List<String> labels = random.nextBoolean() ? List.of() : List.of("no", "yes");
            Network deep =
                    Samples.network(random, 1 + random.nextInt(3), 1 + random.nextInt(4), random.nextBoolean(), labels);
            Compilation flat = EXACT.compile(deep);
            check(walls(deep), point -> Faces.law(deep, point), flat, ROUGH.compile(deep));
            assertEquals(labels, flat.network().labels());
            assertEquals(Optional.empty(), Analyzer.builder().build().difference(deep, flat.network()));
            assertTrue(deep.layers().size() > 2 || size(flat.network()) <= size(deep));
        });
    }

    private static void check(
            List<Affine> walls, Function<List<BigFraction>, Affine> source, Compilation exact, Compilation rough) {
        int inputs = exact.network().inputs().size();
        List<Affine> planes = Faces.hyperplanes(walls);
        assertTrue(planes.containsAll(Faces.hyperplanes(walls(exact.network()))));
        Map<List<Integer>, List<BigFraction>> faces = Faces.of(planes, inputs);
        faces.forEach((signs, point) -> {
            Affine law = source.apply(point);
            assertTrue(Faces.agree(law, Faces.law(exact.network(), point), planes, point), () -> "at " + point);
            Affine near = Faces.law(rough.network(), point);
            assertTrue(Faces.agree(law, near, planes, point) || (signs.contains(0) && !rough.isExact()));
            if (!rough.isExact()) {
                assertTrue(Faces.agree(near, source.apply(behind(point)), planes, point), "a wall joins one region");
            }
        });
        assertTrue(exact.isExact() && exact.bounds().isComplete());
        assertTrue(exact.network().layers().size() <= Math.min(2, inputs));
        assertTrue(exact.bounds().faces().intValue() <= faces.size());
        assertTrue(size(exact.network()) <= exact.bounds().neurons().intValue());
        assertTrue(size(rough.network()) <= size(exact.network()));
        for (List<Affine> layer : rough.network().layers()) {
            assertTrue(layer.size() <= rough.bounds().almostEverywhereWidth().intValue());
        }
    }

    private static List<BigFraction> behind(List<BigFraction> point) {
        return IntStream.range(0, point.size())
                .mapToObj(
                        i -> point.get(i).subtract(BigFraction.of(1, 1_000_000).pow(i + 1)))
                .toList();
    }

    /** Walls through the origin with weights of -1, 0 and 1 meet in many more ways than their number suggests. */
    @Test
    void degenerateWallsInFiveDimensionsAreRightOnAGrid() {
        Seeds.repeat(8, "five", random -> {
            Network shape = Samples.network(random, 8, 3, false, List.of());
            List<Affine> first = Stream.generate(
                            () -> Affine.of(affine(random, 5, 1).weights(), BigFraction.ZERO))
                    .limit(8)
                    .toList();
            List<List<Affine>> layers = new ArrayList<>(shape.layers());
            layers.add(0, first);
            Network deep = Network.of(names(5), layers, shape.base(), shape.terms(), List.of());
            Network flat = EXACT.compile(deep).network();
            assertEquals(Optional.empty(), Analyzer.builder().build().difference(deep, flat));
            for (int i = 0; i < 300; i++) {
                List<BigFraction> point =
                        random.ints(5, -1, 2).mapToObj(BigFraction::of).toList();
                assertEquals(Faces.value(deep, point), Faces.value(flat, point));
            }
        });
    }

    @Test
    void theArrangementIsCounted() {
        Seeds.repeat(40, "census", random -> {
            int inputs = 1 + random.nextInt(3);
            List<Affine> planes = Faces.hyperplanes(walls(Samples.network(random, inputs, 1, false, List.of())));
            var faces = Faces.of(planes, inputs).keySet();
            Census census = Arrangement.census(
                    planes.stream().map(Form::of).toList(), inputs, new Allowance(1000, cells -> false));
            assertEquals(faces.size(), census.faces().intValue());
            assertEquals(
                    faces.stream().filter(signs -> !signs.contains(0)).count(),
                    census.pieces().longValue());
        });
    }

    @Test
    void aGapIsRefusedByNamingAPointInIt() {
        Seeds.repeat(100, "gaps", random -> {
            int inputs = 1 + random.nextInt(2);
            Pieces pieces = Samples.pieces(random, inputs, false, false);
            if (Faces.of(walls(pieces), inputs).values().stream()
                    .allMatch(point -> Faces.law(pieces, point).isPresent())) {
                check(
                        walls(pieces),
                        point -> Faces.law(pieces, point).orElseThrow(),
                        EXACT.compile(pieces),
                        ROUGH.compile(pieces));
                return;
            }
            String message = assertThrows(BadInputException.class, () -> EXACT.compile(pieces))
                    .getMessage();
            List<BigFraction> point = Arrays.stream(
                            message.replaceAll(".*covers |;.*|x\\d = ", "").split(", "))
                    .map(text -> text.contains("/") ? BigFraction.parse(text) : Fractions.of(new BigDecimal(text)))
                    .toList();
            assertEquals(Optional.empty(), Faces.law(pieces, point));
        });
    }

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

    private static Pieces indicator(int inputs, List<Condition> conditions) {
        return Pieces.builder(names(inputs))
                .piece(affine(1), conditions)
                .otherwise(Affine.ZERO)
                .build();
    }

    @Test
    void polyhedraWithTooManyCornersStillCompile() {
        Random random = new Random(1);
        List<Condition> box = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            Affine input = Affine.of(Map.of(i, BigFraction.ONE), BigFraction.ZERO);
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
        List<Affine> inputs = IntStream.range(0, n)
                .mapToObj(i -> Affine.of(Map.of(i, BigFraction.ONE), BigFraction.ZERO))
                .toList();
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
                Affine input = Affine.of(Map.of(i, BigFraction.ONE), BigFraction.ZERO);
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
    void runningOutOfMemoryIsALimitOnSize() {
        NetworkCompiler compiler = NetworkCompiler.builder()
                .stopWhen(() -> {
                    throw new OutOfMemoryError();
                })
                .build();
        Network braid = Constructions.braid(8);
        assertEquals(
                StopReason.SIZE,
                assertThrows(UnfinishedException.class, () -> compiler.compile(braid))
                        .reason());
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
    void beyondTheBudgetNothingIsReturned() {
        Random random = new Random(2);
        List<Affine> first =
                Stream.generate(() -> affine(random, 12, 99)).limit(40).toList();
        ReluNetwork wide =
                ReluNetwork.of(names(12), List.of(first, List.of(affine(random, 40, 9))), affine(1, 0), List.of());
        List<Long> heard = new ArrayList<>();
        Map.of(
                        StopReason.SIZE, NetworkCompiler.builder().maxCells(100),
                        StopReason.TIME_LIMIT, NetworkCompiler.builder().timeLimit(Duration.ZERO),
                        StopReason.INTERRUPTED,
                                NetworkCompiler.builder().onProgress(heard::add).stopWhen(() -> !heard.isEmpty()))
                .forEach((reason, builder) -> assertEquals(
                        reason,
                        assertThrows(
                                        UnfinishedException.class,
                                        () -> builder.build().compile(wide))
                                .reason()));
    }
}
