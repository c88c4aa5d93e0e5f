package dev.stepnet.train;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The samples stand for users' files, and were written by the release of their version. Never make them again. */
class ReleasedCheckpointTest {
    /** A file from the middle of a search, with the nodes that its writer needed for the whole proof. */
    record Sample(String name, Case problem, double optimum, long nodes) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Sample> searches() {
        return Stream.of(
                new Sample("labels-v1", CheckpointTest.LABELS, 14, 48_214),
                new Sample("laws-v1", CheckpointTest.LAWS, 33.41723161621457, 10_222),
                new Sample(
                        "shortcut-labels-v1",
                        Case.noisy(new Random(13), 120, 2, Loss.zeroOne(), 1).withClass(List.of(1), true, 1),
                        15,
                        6491),
                new Sample(
                        "absolute-v1",
                        Case.noisy(new Random(14), 120, 2, Loss.absolute(), 1).withClass(List.of(0), true, 1),
                        80.96512858263347,
                        421),
                new Sample(
                        "open-head-on-a-line-v1",
                        Case.noisy(new Random(22), 12, 1, Loss.squared(), 5, 1).withClass(List.of(0), true, 1),
                        3.9440921477070354,
                        8_690),
                new Sample(
                        "two-layers-v1",
                        Case.noisy(new Random(21), 24, 2, Loss.squared(), 2, 2),
                        10.315133333333334,
                        4843),
                new Sample(
                        "no-base-labels-v1",
                        Case.noisy(new Random(16), 120, 2, Loss.zeroOne(), 2).withClass(List.of(), false, 4),
                        18,
                        4183),
                new Sample(
                        "one-law-v1",
                        Case.noisy(new Random(17), 200, 4, Loss.zeroOne()).withClass(List.of(0, 1, 2, 3), true, 1),
                        20,
                        710),
                new Sample("labels-v2", CheckpointTest.LABELS, 14, 48_214),
                new Sample("laws-v2", CheckpointTest.LAWS, 33.41723161621457, 10_222),
                new Sample(
                        "shortcut-labels-v2",
                        Case.noisy(new Random(13), 120, 2, Loss.zeroOne(), 1).withClass(List.of(1), true, 1),
                        15,
                        6491),
                new Sample(
                        "two-layers-v2",
                        Case.noisy(new Random(21), 24, 2, Loss.squared(), 2, 2),
                        10.315133333333334,
                        4843));
    }

    static byte[] read(String name) {
        try (InputStream in = ReleasedCheckpointTest.class.getResourceAsStream(name + ".checkpoint")) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Fit resume(Case problem, Trainer.Builder trainer, String name) {
        Fit fit = trainer.checkpoint(Shelf.holding(read(name))).build().fit(problem.dataset());
        Audit.assertTruthful(problem, fit);
        return fit;
    }

    private static Fit look(Case problem, String name) {
        return resume(problem, problem.trainer().timeLimit(Duration.ZERO), name);
    }

    @ParameterizedTest
    @MethodSource("searches")
    void aSearchGoesOnFromWhereItWasSaved(Sample sample) {
        Fit then = look(sample.problem, sample.name);
        Fit end = resume(sample.problem, sample.problem.trainer(), sample.name);

        assertTrue(then.nodes() > 0 && then.nodes() < end.nodes() && !then.isOptimal() && end.isOptimal());
        assertEquals(sample.optimum, end.objective(), 1e-9 * sample.optimum);
        assertEquals(sample.nodes, end.nodes());
    }

    /** The best two clusters of these targets cost what the saved network does. */
    @ParameterizedTest
    @ValueSource(strings = {"open-head-v1", "open-head-v2"})
    void aBoundThatItsWriterLackedMayEndASearch(String name) {
        Case problem = Case.noisy(new Random(15), 6, 2, Loss.squared(), 5, 1);
        Fit fit = resume(problem, problem.trainer(), name);
        assertTrue(fit.isOptimal() && fit.nodes() > 0);
        assertEquals(look(problem, name).nodes(), fit.nodes());
        assertEquals(0.223475, fit.objective(), 1e-9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"finished-v1", "finished-v2"})
    void aFinishedRunAnswersAtOnce(String name) {
        Fit fit = look(Case.noisy(new Random(18), 60, 2, Loss.huber(1), 1), name);
        assertTrue(fit.isOptimal());
        assertEquals(20.391235119047618, fit.objective(), 1e-7);
        assertEquals(65, fit.nodes());
    }

    @Test
    void theOneInputProgramKeepsItsNetworkAndBound() {
        Case series = Case.noisy(new Random(19), 300, 1, Loss.huber(1), 3);
        Fit then = look(series, "one-input-v1");
        assertEquals(102.38122547252812, then.lowerBound(), 1e-9);
        assertEquals(105.59220698099415, then.objective(), 1e-6);
        Fit end = resume(series, series.trainer(), "one-input-v1");
        assertTrue(end.isOptimal());
        assertEquals(105.068951001001, end.objective(), 1e-6);
    }

    @Test
    void aRunWithoutATreeKeepsItsNetworkAndGoesOn() {
        Case wide = Case.noisy(new Random(20), 60, 34, Loss.squared(), 2);
        assertEquals(16.6767015, look(wide, "no-tree-v1").objective(), 1e-6);
        Shelf shelf = Shelf.holding(read("no-tree-v1"));
        Fit later = wide.trainer()
                .checkpoint(shelf)
                .checkpointEvery(Duration.ZERO)
                .stopWhen(() -> shelf.saves.size() > 8)
                .build()
                .fit(wide.dataset());
        assertTrue(later.objective() < 16.6767015);
    }
}
