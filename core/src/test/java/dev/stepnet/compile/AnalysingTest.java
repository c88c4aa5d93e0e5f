package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static dev.stepnet.compile.Samples.indicator;
import static dev.stepnet.compile.Samples.input;
import static dev.stepnet.compile.Samples.names;
import static dev.stepnet.compile.Samples.walls;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Analysis;
import dev.stepnet.Analyzer;
import dev.stepnet.Constructions;
import dev.stepnet.DepthReason;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.StopReason;
import dev.stepnet.geometry.polyhedron.Hyperplane;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigInteger;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class AnalysingTest {
    private static final Analyzer ANALYZER = Analyzer.builder().build();
    private static final NetworkCompiler COMPILER = NetworkCompiler.builder().build();
    private static final List<String> LABELS = List.of("a", "b");

    @Test
    void agreesWithTheWholeArrangement() {
        Set<DepthReason> seen = EnumSet.noneOf(DepthReason.class);
        Seeds.repeat(250, "analyze", random -> {
            int inputs = random.nextInt(5) == 0 ? 3 : 1 + Math.min(1, random.nextInt(4));
            boolean sloped = random.nextInt(3) == 0;
            List<String> labels = !sloped && random.nextInt(3) == 0 ? LABELS : List.of();
            Network network = labels.isEmpty() && random.nextBoolean()
                    ? COMPILER.compile(Samples.pieces(random, inputs, sloped, true))
                            .network()
                    : Samples.network(random, inputs, 1 + random.nextInt(3), sloped, labels);
            Analysis analysis = check(network);
            assertTrue(analysis.leastWidth() <= walls(network).size());
            if (network.layers().size() <= 1) {
                assertEquals(Optional.of(true), analysis.depthReason().oneLayerSuffices());
            }
            seen.add(analysis.depthReason());
        });
        assertEquals(EnumSet.allOf(DepthReason.class), seen);
    }

    @Test
    void shortcutClassifiersAgreeWithTheArrangementOfTheirNeuronsAndLaws() {
        Seeds.repeat(
                40,
                "shortcut labels",
                random -> check(Samples.network(random, 1 + random.nextInt(2), 2, true, LABELS)));
    }

    /** Laws that are multiples of the walls often agree on them, so that only their slopes show a break. */
    @Test
    void hingesAgreeWithTheArrangement() {
        Seeds.repeat(150, "hinges", random -> check(Samples.hinges(random, 2 + random.nextInt(5) / 4)));
    }

    private static Analysis check(Network network) {
        Analysis analysis = ANALYZER.analyze(network);
        new FaceTable(network).check(analysis);
        return analysis;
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
        CellLimit cellLimit = new CellLimit(n + 1, cells -> false);
        CircuitBuilder builder = new CircuitBuilder(cellLimit.meter());
        Circuit box = builder.finish(Sum.indicator(builder.all(IntStream.range(0, n)
                .map(i -> builder.step(Hyperplane.of(input(i))))
                .toArray())));
        Set<Circuit> held = new HashSet<>();
        int leaves = Walk.everywhere(cellLimit).<Integer>fold(box, box.whole(n), leaf -> 1, (fork, silent, firing) -> {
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

    @Test
    void aLabelsWallMayJoinInputsThatOnlyTheBaseReads() {
        check(Network.of(names(3), List.of(List.of(input(0))), affine(0, 1, -1, 0), List.of(affine(1)), LABELS));
    }

    @Test
    void wallsThatProbesShowTakeNoCells() {
        Analysis analysis = Analyzer.builder().maxCells(100).build().analyze(Constructions.signProduct(16));
        assertEquals(32, analysis.leastWidth());
    }

    @Test
    void aProbeOnAnotherHyperplaneShowsNoWall() {
        for (List<BigFraction> probe : new Probes(2, Meter.unlimited()).points()) {
            Pieces point = indicator(
                    2,
                    List.of(
                            Condition.equal(input(0), Affine.ZERO),
                            Condition.equal(input(1), Affine.constant(probe.get(1)))));
            assertEquals(List.of(), check(COMPILER.compile(point).network()).walls());
        }
    }

    @Test
    void aContinuousFunctionCanBendAlongHalfAWall() {
        Pieces largest = Pieces.builder(names(2))
                .piece(input(0), Condition.atLeast(input(0), input(1)), Condition.atLeast(input(0), Affine.ZERO))
                .piece(input(1), Condition.atLeast(input(1), Affine.ZERO))
                .otherwise(Affine.ZERO)
                .build();
        assertEquals(
                DepthReason.UNEVEN_WALL,
                check(COMPILER.compile(largest).network()).depthReason());
    }
}
