package dev.stepnet.compile;

import static dev.stepnet.compile.Samples.affine;
import static dev.stepnet.compile.Samples.input;
import static dev.stepnet.compile.Samples.names;
import static dev.stepnet.compile.Samples.unlimited;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Analysis;
import dev.stepnet.Analyzer;
import dev.stepnet.Constructions;
import dev.stepnet.NetworkCompiler;
import dev.stepnet.StopReason;
import dev.stepnet.UnfinishedException;
import dev.stepnet.network.Affine;
import dev.stepnet.network.Network;
import dev.stepnet.piecewise.Condition;
import dev.stepnet.piecewise.Pieces;
import dev.stepnet.piecewise.ReluNetwork;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Stopped;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CellLimitTest {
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

    /** Steps that are only attempted fail quietly, which must never change an answer or break a promise. */
    @Test
    void aTightLimitRefusesButNeverMisleads() {
        Analyzer free = Analyzer.builder().build();
        Seeds.repeat(150, "tight", random -> {
            int cells = 1 + random.nextInt(8);
            int inputs = 1 + random.nextInt(2);
            List<String> labels = random.nextBoolean() ? List.of() : List.of("a", "b");
            Network network = Samples.network(random, inputs, 2, random.nextBoolean(), labels);
            Network rough = NetworkCompiler.builder()
                    .almostEverywhere()
                    .build()
                    .compile(network)
                    .network();
            Analyzer tight = Analyzer.builder().maxCells(cells).build();
            finished(() -> tight.difference(network, rough).isEmpty())
                    .ifPresent(equal ->
                            assertEquals(free.difference(network, rough).isEmpty(), equal));
            finished(() -> tight.analyze(network)).ifPresent(analysis -> {
                Analysis whole = free.analyze(network);
                assertEquals(whole.depthReason(), analysis.depthReason());
                assertTrue(analysis.leastWidth() <= whole.leastWidth());
                assertTrue(
                        analysis.stoppedBy().isPresent() || analysis.regions().equals(whole.regions()));
            });
            finished(() -> NetworkCompiler.builder()
                            .maxCells(cells)
                            .build()
                            .compile(network)
                            .network())
                    .ifPresent(flat -> {
                        assertEquals(Optional.empty(), free.difference(network, flat));
                        assertTrue(flat.layers().size() <= inputs);
                    });
        });
    }

    private static <T> Optional<T> finished(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (UnfinishedException e) {
            assertEquals(StopReason.SIZE, e.reason());
            return Optional.empty();
        }
    }

    @Test
    void theLimitCountsCellsAndNotCuts() {
        CellLimit cellLimit = new CellLimit(2, cells -> false);
        cellLimit.cut();
        assertThrows(OverBudget.class, cellLimit::cut);
    }

    @Test
    void anAttemptHidesItsOwnLimitButNotAStop() {
        Function<CellLimit, Boolean> step = brief -> {
            brief.meter().spend(10);
            brief.meter().poll();
            return true;
        };
        assertEquals(Optional.of(true), unlimited().attempt(10, step));
        assertEquals(Optional.empty(), unlimited().attempt(9, step));
        assertThrows(Stopped.class, () -> new CellLimit(1, cells -> true).attempt(10, step));
    }

    @Test
    void anOverlayThatKeepsDoublingGivesUp() {
        Pieces.Builder corners = Pieces.builder(names(28));
        for (int i = 0; i < 28; i += 2) {
            corners.piece(
                    affine(1 + i), Condition.less(input(i), Affine.ZERO), Condition.less(input(i + 1), Affine.ZERO));
        }
        OrderedPieces lines = OrderedPieces.of(corners.otherwise(Affine.ZERO).build(), unlimited());
        assertThrows(OverBudget.class, () -> Overlay.of(lines, 28, unlimited()));
    }
}
