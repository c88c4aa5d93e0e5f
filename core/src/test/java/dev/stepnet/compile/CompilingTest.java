package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static dev.stepnet.compile.Samples.input;
import static dev.stepnet.compile.Samples.names;
import static dev.stepnet.compile.Samples.size;
import static dev.stepnet.compile.Samples.unlimited;
import static dev.stepnet.compile.Samples.walls;
import static dev.stepnet.compile.Samples.widths;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Analyzer;
import dev.stepnet.Compilation;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.data.BadInputException;
import dev.stepnet.exact.Fractions;
import dev.stepnet.geometry.polyhedron.Halfspace;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
            FaceCounts faceCounts =
                    Arrangement.faceCounts(planes.stream().map(Hyperplane::of).toList(), inputs, unlimited());
            assertEquals(faces.size(), faceCounts.faces().intValue());
            assertEquals(
                    faces.stream().filter(signs -> !signs.contains(0)).count(),
                    faceCounts.pieces().longValue());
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

    /** The compiler often prefers another construction, which would hide a fault in this one. */
    @Test
    void aPartitionIsRightAndHasFewerTermsThanLeaves() {
        Seeds.repeat(150, "partition", random -> {
            int inputs = 1 + random.nextInt(2);
            Network network = random.nextBoolean()
                    ? Samples.hinges(random, inputs)
                    : Samples.network(random, inputs, 2, true, List.of());
            CellLimit cellLimit = unlimited();
            Circuit source = Circuit.of(network, cellLimit.meter());
            Circuit parts = Partition.of(source, Set.of(), inputs, cellLimit);
            Network flat = CircuitToNetwork.network(parts, network.inputs(), List.of());
            List<Affine> planes = Faces.hyperplanes(walls(network));
            Faces.of(planes, inputs)
                    .values()
                    .forEach(point ->
                            assertTrue(Faces.agree(Faces.law(network, point), Faces.law(flat, point), planes, point)));
            int leaves = Walk.everywhere(cellLimit)
                    .<Integer>fold(source, source.whole(inputs), leaf -> 1, (fork, silent, firing) -> silent + firing);
            assertTrue(parts.output().terms().size() < leaves);
        });
    }

    @Test
    void whatOneLayerCanComputeGetsTheLeastWidth() {
        Seeds.repeat(100, "one layer", random -> {
            Network source = Samples.network(random, 2, 1, random.nextBoolean(), List.of());
            CellLimit cellLimit = unlimited();
            Circuit cutUp = Partition.of(Circuit.of(source, cellLimit.meter()), Set.of(), 2, cellLimit);
            Network deep = CircuitToNetwork.network(cutUp, source.inputs(), List.of());
            Compilation flat = EXACT.compile(deep);
            check(walls(source), point -> Faces.law(source, point), flat, ROUGH.compile(deep));
            assertTrue(flat.network().layers().size() <= 1);
            assertEquals(Analyzer.builder().build().analyze(source).leastWidth(), size(flat.network()));
        });
    }

    @Test
    void onlyAConjunctionOfJustTwoWallsIsASlab() {
        List<Affine> first = List.of(affine(1, 0, 0), affine(-1, 0, 1), affine(0, 1, 0), affine(1, 1, 0));
        List<Affine> passed = List.of(input(0), input(1), affine(0, 0, 1, 1, -1));
        for (List<List<Affine>> layers : List.of(
                List.of(first, List.of(affine(2, 1, -1))), List.of(first, passed, List.of(affine(1, 1, 1, -2))))) {
            Network deep = Network.of(names(2), layers, Affine.ZERO, List.of(affine(1)), List.of());
            check(walls(deep), point -> Faces.law(deep, point), EXACT.compile(deep), ROUGH.compile(deep));
        }
    }

    @Test
    void aSlopeThatIsConstantOnItsPieceNeedsNoShortcut() {
        Pieces pieces = Pieces.builder(names(2))
                .piece(input(0), Condition.equal(input(0), affine(3)), Condition.greater(input(1), Affine.ZERO))
                .otherwise(Affine.ZERO)
                .build();
        Circuit overlay = Overlay.of(OrderedPieces.of(pieces, unlimited()), 2, unlimited());
        assertEquals(List.of(affine(3)), List.copyOf(overlay.output().terms().values()));
        Network plain = EXACT.compile(pieces).network();
        Network sloped = Network.of(names(2), plain.layers(), Affine.ZERO, List.of(input(0)), List.of());
        assertEquals(List.of(affine(3)), EXACT.compile(sloped).network().terms());
    }

    @Test
    void almostEverywhereDropsWhatLiesOnWalls() {
        Pieces pieces = Pieces.builder(names(2))
                .piece(affine(7), Condition.equal(input(0), Affine.ZERO), Condition.equal(input(1), affine(5)))
                .piece(affine(1), Condition.greater(input(0), Affine.ZERO))
                .piece(affine(2), Condition.less(input(0), Affine.ZERO))
                .otherwise(Affine.ZERO)
                .build();
        for (Compilation rough : List.of(
                ROUGH.compile(pieces), ROUGH.compile(EXACT.compile(pieces).network()))) {
            assertEquals(List.of(1), widths(rough.network()));
            assertFalse(rough.isExact());
        }
    }

    @Test
    void aLinearProgramTellsWhichSignsHaveAPoint() {
        Seeds.repeat(200, "emptiness", random -> {
            int inputs = 1 + random.nextInt(3);
            BigFraction stretch = BigFraction.of(10).pow(random.nextInt(8) == 0 ? 400 : 0);
            List<Halfspace> walls = walls(Samples.pieces(random, inputs, false, false)).stream()
                    .filter(wall -> !wall.weights().isEmpty())
                    .map(wall -> Affine.of(wall.weights(), wall.bias().multiply(stretch)))
                    .map(wall -> new Halfspace(Hyperplane.of(wall), random.nextBoolean()))
                    .toList();
            List<Integer> fired =
                    walls.stream().map(wall -> wall.fires() ? 1 : 0).toList();
            boolean empty =
                    Faces.of(walls.stream().map(wall -> wall.form().affine()).toList(), inputs).keySet().stream()
                            .noneMatch(signs -> signs.stream()
                                    .map(sign -> Math.max(sign, 0))
                                    .toList()
                                    .equals(fired));
            assertEquals(empty, Emptiness.isProved(walls, Meter.unlimited()));
        });
    }
}
