package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.data.BadInputException;
import dev.stepnet.data.Dataset;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.tree.BareSearch;
import dev.stepnet.method.tree.Roots;
import dev.stepnet.method.tree.Tree;
import dev.stepnet.objective.Problem;
import dev.stepnet.problem.ModelClass;
import dev.stepnet.problem.Option;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.OptionSamples;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.Shelf;
import dev.stepnet.work.Meter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterSchedulerTest {
    private static final Case PROBLEM = Case.noisy(new Random(1), 400, 5, Loss.zeroOne(), 1);

    private static Fit fit(Case problem, Trainer.Builder trainer) {
        Fit fit = trainer.build().fit(problem.dataset());
        Audit.assertTruthful(problem, fit);
        return fit;
    }

    private static void assertOptimal(Case problem, Fit fit) {
        assertTrue(fit.isOptimal());
        assertEquals(Audit.optimal(problem).objective(), fit.objective(), 1e-9 * fit.objective());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("dev.stepnet.ResumeTest#problems")
    void aClusterProvesTheOptimumOfThreads(Case problem) {
        FakeCluster cluster = new FakeCluster(new Random(2), 8);
        assertOptimal(problem, fit(problem, problem.trainer().cluster(() -> cluster)));
        assertTrue(cluster.answered > 0 && cluster.closed);
    }

    @Test
    void everySlotGetsABatchAndOneMoreAtMost() {
        FakeCluster cluster = new FakeCluster(new Random(2), 16);
        fit(PROBLEM, PROBLEM.trainer().cluster(() -> cluster));
        assertTrue(cluster.mostQueued >= 16 && cluster.mostQueued <= 32, () -> cluster.mostQueued + " batches at once");
    }

    @Test
    void theBoundIsTrueWhileBatchesAreUnderWay() {
        Fit whole = Audit.optimal(PROBLEM);
        for (int answers : new int[] {1, 5, 25}) {
            FakeCluster cluster = new FakeCluster(new Random(answers), 4);
            Fit fit =
                    fit(PROBLEM, PROBLEM.trainer().cluster(() -> cluster).stopWhen(() -> cluster.answered >= answers));
            assertTrue(!fit.isOptimal() && fit.lowerBound() < whole.objective());
        }
    }

    @Test
    void aCheckpointMovesBothWaysAndOutlivesTheCluster() {
        Shelf shelf = new Shelf();
        FakeCluster failing = new FakeCluster(new Random(3), 4);
        failing.failAfter = 30;
        List<String> notices = new ArrayList<>();
        Trainer.Builder doomed =
                PROBLEM.trainer().checkpoint(shelf).onNotice(notices::add).cluster(() -> failing);
        assertThrows(BadInputException.class, () -> fit(PROBLEM, doomed));
        assertEquals(1, shelf.saves.size());
        assertEquals(List.of("Saved the search in shelf; run the same fit again to continue it."), notices);
        Trainer.Builder briefly = PROBLEM.trainer()
                .checkpoint(shelf)
                .checkpointEvery(Duration.ZERO)
                .stopWhen(() -> shelf.saves.size() > 5);
        assertFalse(fit(PROBLEM, briefly).isOptimal());
        FakeCluster sound = new FakeCluster(new Random(4), 4);
        assertOptimal(PROBLEM, fit(PROBLEM, PROBLEM.trainer().checkpoint(shelf).cluster(() -> sound)));
        assertTrue(sound.answered > 0);
    }

    @Test
    void theCountsArriveWithTheirRows() {
        Dataset data = Dataset.builder()
                .column("x0", 3, 1, 2)
                .target(0, 1, 0)
                .counts(7, 8, 9)
                .build();
        Problem sent = Problem.of(data, ModelClass.USUAL.resolve(data, false), Meter.unlimited());
        Roots roots = BareSearch.of(PROBLEM).tree().roots();
        Problem got = Messages.Setup.of(new Messages.Setup(sent, Division.CONES, roots).toBytes())
                .problem();
        assertArrayEquals(new int[] {8, 9, 7}, got.table().counts().values());
    }

    @Test
    void theProblemArrivesWithEveryDigit() {
        Seeds.repeat(20, "problem", random -> {
            Loss loss = Loss.parse(Case.pick(random, List.of("zero-one", "quantile:0.125", "huber:1e-3")));
            Tree tree = BareSearch.of(Case.random(random, 8, 2, loss, false, 2)).tree();
            Problem sent = tree.caches.problem;
            Problem got = Messages.Setup.of(new Messages.Setup(sent, Division.CONES, tree.roots()).toBytes())
                    .problem();
            assertEquals(
                    List.of(sent.modelClass().loss(), sent.unit()),
                    List.of(got.modelClass().loss(), got.unit()));
            for (int row = 0; row < 8; row++) {
                assertEquals(sent.target().value(row), got.target().value(row));
                assertEquals(
                        sent.table().weights().value(row), got.table().weights().value(row));
                assertEquals(
                        sent.table().inputs().get(0).value(row),
                        got.table().inputs().get(0).value(row));
            }
        });
    }

    @Test
    void everyOptionReachesTheCluster() {
        for (Option<?> option : ModelClass.OPTIONS) {
            ModelClass asked = OptionSamples.using(option);
            Problem sent = Problem.of(OptionSamples.DATA, asked, Meter.unlimited());
            assertEquals(
                    asked.named(),
                    Messages.Setup.of(new Messages.Setup(sent, Division.CONES, Roots.NONE).toBytes())
                            .problem()
                            .modelClass()
                            .named());
        }
    }
}
