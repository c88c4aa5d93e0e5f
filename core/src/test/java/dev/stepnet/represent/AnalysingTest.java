package dev.stepnet.represent;

import static dev.stepnet.represent.Samples.affine;
import static dev.stepnet.represent.Samples.names;
import static dev.stepnet.represent.Samples.walls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Analysis;
import dev.stepnet.Analyzer;
import dev.stepnet.Constructions;
import dev.stepnet.DepthReason;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.StopReason;
import dev.stepnet.exact.Fractions;
import dev.stepnet.exact.Span;
import dev.stepnet.geometry.Form;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class AnalysingTest {
    private static final Analyzer ANALYZER = Analyzer.builder().build();
    private static final NetworkCompiler COMPILER = NetworkCompiler.builder().build();

    @Test
    void agreesWithTheWholeArrangement() {
        Set<DepthReason> seen = EnumSet.noneOf(DepthReason.class);
        Seeds.repeat(250, "analyze", random -> {
            int inputs = random.nextInt(5) == 0 ? 3 : 1 + Math.min(1, random.nextInt(4));
            boolean sloped = random.nextInt(3) == 0;
            List<String> labels = !sloped && random.nextInt(3) == 0 ? List.of("a", "b") : List.of();
            Network network = labels.isEmpty() && random.nextBoolean()
                    ? COMPILER.compile(Samples.pieces(random, inputs, sloped, true))
                            .network()
                    : Samples.network(random, inputs, 1 + random.nextInt(3), sloped, labels);
            Analysis analysis = ANALYZER.analyze(network);
            List<Affine> planes = Faces.hyperplanes(walls(network));
            Function<List<BigFraction>, Affine> law = point -> labels.isEmpty()
                    ? Faces.law(network, point)
                    : affine(Faces.value(network, point).signum() > 0 ? 1 : 0);
            Map<List<Integer>, List<BigFraction>> faces = Faces.of(planes, inputs);
            checkWallsAndRegions(analysis, planes, faces, law);
            assertTrue(analysis.leastWidth() <= walls(network).size());
            assertTrue(analysis.widthForRegions().orElseThrow() <= analysis.leastWidth());
            boolean sum =
                    EnumSet.of(DepthReason.AFFINE, DepthReason.SUM_OF_STEPS).contains(analysis.depthReason());
            if (!sloped) {
                assertEquals(isSumOfSteps(faces, law), sum);
            }
            if (network.layers().size() <= 1) {
                assertEquals(Optional.of(true), analysis.depthReason().oneLayerSuffices());
            }
            analysis.breakOffWalls()
                    .ifPresent(point -> analysis.walls()
                            .forEach(wall -> assertNotEquals(
                                    0, wall.hyperplane().apply(point::get).signum())));
            analysis.unevenWall()
                    .ifPresent(wall -> analysis.depthWitnesses()
                            .forEach(point ->
                                    assertEquals(0, wall.apply(point::get).signum())));
            seen.add(analysis.depthReason());
        });
        assertEquals(EnumSet.allOf(DepthReason.class), seen);
    }

    @Test
    void shortcutClassifiersAgreeWithTheArrangementOfTheirNeuronsAndLaws() {
        Seeds.repeat(40, "shortcut labels", random -> {
            int inputs = 1 + random.nextInt(2);
            Network network = Samples.network(random, inputs, 2, true, List.of("a", "b"));
            List<Affine> forms = new ArrayList<>(walls(network));
            Faces.of(walls(network), inputs).values().forEach(point -> forms.add(Faces.law(network, point)));
            List<Affine> planes = Faces.hyperplanes(forms);
            checkWallsAndRegions(
                    ANALYZER.analyze(network),
                    planes,
                    Faces.of(planes, inputs),
                    point -> affine(Faces.value(network, point).signum() > 0 ? 1 : 0));
        });
    }

    private static void checkWallsAndRegions(
            Analysis analysis,
            List<Affine> planes,
            Map<List<Integer>, List<BigFraction>> faces,
            Function<List<BigFraction>, Affine> law) {
        Map<List<Integer>, Integer> region = new HashMap<>();
        faces.keySet().stream().filter(signs -> !signs.contains(0)).forEach(signs -> region.put(signs, region.size()));
        Map<Affine, Set<Integer>> needs = new HashMap<>();
        faces.forEach((signs, point) -> {
            if (Collections.frequency(signs, 0) != 1) {
                return;
            }
            Set<Integer> sides = new HashSet<>();
            for (int side : new int[] {-1, 1}) {
                if (!Faces.agree(law.apply(point), law.apply(faces.get(beside(signs, side))), planes, point)) {
                    sides.add(side);
                }
            }
            if (sides.isEmpty()
                    && law.apply(faces.get(beside(signs, 1))).equals(law.apply(faces.get(beside(signs, -1))))) {
                int kept = region.get(beside(signs, 1));
                int lost = region.get(beside(signs, -1));
                region.replaceAll((key, number) -> number == lost ? kept : number);
            } else {
                needs.computeIfAbsent(planes.get(signs.indexOf(0)), key -> new HashSet<>())
                        .addAll(sides);
            }
        });
        Map<Affine, Integer> expected = new HashMap<>();
        needs.forEach((plane, sides) -> expected.put(plane, Math.max(1, sides.size())));
        Map<Affine, Integer> found = new HashMap<>();
        analysis.walls()
                .forEach(wall ->
                        found.put(Faces.hyperplanes(List.of(wall.hyperplane())).get(0), wall.neurons()));
        assertEquals(expected, found);
        assertEquals(
                Set.copyOf(region.values()).size(),
                analysis.regions().orElseThrow().intValue());
    }

    private static List<Integer> beside(List<Integer> signs, int side) {
        return signs.stream().map(sign -> sign == 0 ? side : sign).toList();
    }

    /** Whether the values on the faces are a linear combination of a constant and the steps on both sides of each plane. */
    private static boolean isSumOfSteps(
            Map<List<Integer>, List<BigFraction>> faces, Function<List<BigFraction>, Affine> law) {
        List<List<Integer>> all = List.copyOf(faces.keySet());
        int columns = 2 * all.get(0).size() + 2;
        Span span = new Span(columns, Meter.unlimited());
        for (List<Integer> signs : all) {
            List<BigFraction> row = new ArrayList<>(List.of(BigFraction.ONE));
            signs.forEach(sign -> row.addAll(List.of(BigFraction.of(sign), BigFraction.of(sign * sign))));
            row.add(law.apply(faces.get(signs)).bias());
            BigFraction[] values = row.toArray(BigFraction[]::new);
            span.add(Fractions.numerators(Fractions.commonDenominator(values), values));
        }
        return !span.isPivot(columns - 1);
    }

    @Test
    void anIsolatedPointIsOnNoWall() {
        Pieces pieces = Pieces.builder(names(2))
                .piece(
                        affine(7),
                        Condition.equal(affine(3, 0, 0), affine(1)),
                        Condition.equal(affine(0, 1, 0), affine(2)))
                .otherwise(Affine.ZERO)
                .build();
        Analysis analysis = ANALYZER.analyze(COMPILER.compile(pieces).network());
        List<BigFraction> point = List.of(BigFraction.of(1, 3), BigFraction.of(2));
        assertEquals(List.of(), analysis.walls());
        assertEquals(Optional.of(point), analysis.breakOffWalls());
        assertEquals(List.of(point), analysis.depthWitnesses());
        assertEquals(2, analysis.leastWidth());
    }

    @Test
    void theCountOfRegionsHasALimitOfItsOwn() {
        Analysis analysis =
                Analyzer.builder().regionTimeLimit(Duration.ZERO).build().analyze(Constructions.signProduct(10));
        assertEquals(20, analysis.leastWidth());
        assertEquals(Optional.empty(), analysis.regions());
        assertEquals(Optional.of(StopReason.TIME_LIMIT), analysis.stoppedBy());
    }

    @Test
    void aLongPathHoldsFewCircuits() {
        // Each cut of a box's indicator leaves a leaf on one side, and one wall fewer on the other.
        int n = 200;
        Allowance allowance = new Allowance(n + 1, cells -> false);
        Wiring wiring = new Wiring(allowance.meter());
        Circuit box = wiring.finish(Sum.indicator(wiring.all(IntStream.range(0, n)
                .map(i -> wiring.step(Form.of(Affine.of(Map.of(i, BigFraction.ONE), BigFraction.ZERO))))
                .toArray())));
        Set<Circuit> held = new HashSet<>();
        int leaves = Walk.everywhere(allowance).<Integer>fold(box, box.whole(n), leaf -> 1, (fork, silent, firing) -> {
            held.add(fork.circuit());
            return silent + firing;
        });
        assertEquals(n + 1, leaves);
        assertTrue(held.stream().mapToLong(Circuit::size).sum() <= 8 * box.size());
    }

    @Test
    void threeStepsInSixDimensionsNeedThreeNeurons() {
        List<Affine> steps = List.of(affine(1, 0), affine(0, 1, 0), affine(0, 0, 1, 0));
        Analysis analysis = ANALYZER.analyze(
                Network.of(names(6), List.of(steps), Affine.ZERO, List.of(affine(1), affine(2), affine(4)), List.of()));
        assertEquals(Optional.of(BigInteger.valueOf(8)), analysis.regions());
        assertEquals(3, analysis.widthForRegions().orElseThrow());
    }

    @Test
    void aShortcutClassifierAlsoBreaksWhereItsLawsPassZero() {
        // |x| - 1
        Network network = Network.of(
                names(1), List.of(List.of(affine(1, 0))), affine(-1, -1), List.of(affine(2, 0)), List.of("a", "b"));
        Analysis analysis = ANALYZER.analyze(network);
        assertEquals(
                List.of(affine(1, 1), affine(1, -1)),
                analysis.walls().stream().map(wall -> wall.hyperplane()).toList());
        assertFalse(analysis.stoppedBy().isPresent());
    }
}
