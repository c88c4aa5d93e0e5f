package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.loss.Loss;
import dev.stepnet.method.RunContext;
import dev.stepnet.method.RunSettings;
import dev.stepnet.method.neuron.BareNeuron;
import dev.stepnet.objective.Problem;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.testing.Shelf;
import dev.stepnet.work.Deadline;
import dev.stepnet.work.Meter;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Boxes and covers are chosen by the table, and their tasks are like any others. */
class NeuronPlanTest {
    private static Case table(int rows, int inputs) {
        return Case.noisy(new Random(1), rows, inputs, Loss.zeroOne(), 1);
    }

    private static Case suiting(Division division) {
        return division == Division.BOXES ? table(500, 5) : table(190, 10);
    }

    private static NeuronPlan plan(Case problem) {
        Problem objective = Problem.of(problem.dataset(), problem.modelClass(), Meter.unlimited());
        return NeuronPlan.choose(
                new RunContext(objective, RunSettings.quiet(0, 1, new Deadline(null, () -> false)), null));
    }

    @ParameterizedTest
    @CsvSource({"300, 3, BOXES", "60, 5, COVER", "400, 5, BOXES", "100, 7, COVER", "900, 7, BOXES", "900, 10, COVER"})
    void manyInputsWithFewErrorsGoToACover(int rows, int inputs, Division expected) {
        assertEquals(expected, plan(table(rows, inputs)).division());
    }

    @Test
    void otherClassesGoToCones() {
        assertNull(plan(table(50, 4).withWidths(2)));
        assertNull(plan(table(50, 4).withWidths(1, 1)));
        assertNull(plan(table(50, 4).withClass(List.of(), true, 5)));
        assertNull(plan(table(50, 4).withClass(List.of(0), true, 1)));
        assertNull(plan(table(50, 4).withLoss(Loss.logistic())));
    }

    /** These tables bend lines by less than any box or double can tell. */
    @Test
    void conesFinishWhatTheOthersGiveUp() {
        Seeds.repeat(120, "wild", random -> {
            BareNeuron bare = BareNeuron.of(
                    Case.random(random, 10 + random.nextInt(14), 3 + random.nextInt(4), Loss.zeroOne(), false, 1));
            assertEquals(
                    0, bare.optimum().compareTo(Audit.optimal(bare.problem()).exactObjective()));
        });
    }

    /** A late reply to a batch of the first search must not be taken for one to a batch of cones. */
    @Test
    void conesThatTakeOverLeaveAUsedClusterAlone() {
        List<String> notices = new ArrayList<>();
        Seeds.repeat(30, "wild on a cluster", random -> {
            BareNeuron bare = BareNeuron.of(Case.random(random, 40, 3 + random.nextInt(2), Loss.zeroOne(), false, 1));
            Fit fit = bare.problem()
                    .trainer()
                    .cluster(() -> new FakeCluster(random, 3))
                    .onNotice(notices::add)
                    .build()
                    .fit(bare.problem().dataset());
            assertTrue(fit.isOptimal());
            assertEquals(0, bare.optimum().compareTo(fit.exactObjective()));
        });
        assertTrue(notices.stream().anyMatch(notice -> notice.contains("on the driver alone")));
    }

    /**
     * The samples stand for users' files; never make them again. Other counts of nodes would show that a saved task has
     * changed its meaning.
     */
    @ParameterizedTest
    @CsvSource({"BOXES, neuron-boxes, 1339", "COVER, neuron-cover, 46"})
    void aSampleGoesOnFromWhereItWasSaved(Division division, String name, long nodes) throws IOException {
        Case problem = suiting(division);
        try (InputStream sample = getClass().getResourceAsStream(name + "-v2.checkpoint")) {
            Fit end = problem.trainer()
                    .checkpoint(Shelf.holding(sample.readAllBytes()))
                    .build()
                    .fit(problem.dataset());
            assertTrue(end.isOptimal());
            assertEquals(
                    List.of(Audit.optimal(problem).exactObjective(), nodes),
                    List.of(end.exactObjective(), end.nodes()));
        }
    }

    private static List<Object> result(Fit fit) {
        return List.of(fit.isOptimal(), fit.network().layers(), fit.exactObjective(), fit.nodes());
    }

    @ParameterizedTest
    @EnumSource(names = {"BOXES", "COVER"})
    void checkpointsAndClustersChangeNoResult(Division division) {
        Case problem = suiting(division);
        assertEquals(division, plan(problem).division());
        Shelf all = new Shelf();
        Fit whole = problem.trainer()
                .threads(2)
                .checkpoint(all)
                .checkpointEvery(Duration.ZERO)
                .build()
                .fit(problem.dataset());
        assertTrue(whole.isOptimal() && all.saves.size() > 6, () -> all.saves.size() + " saves");
        for (int quarter : new int[] {1, 3}) {
            Shelf one = Shelf.holding(all.saves.get(all.saves.size() * quarter / 4));
            assertEquals(
                    result(whole),
                    result(problem.trainer()
                            .threads(quarter)
                            .checkpoint(one)
                            .build()
                            .fit(problem.dataset())));
        }
        FakeCluster cluster = new FakeCluster(new Random(2), 3);
        Fit shared = problem.trainer().cluster(() -> cluster).build().fit(problem.dataset());
        assertTrue(shared.isOptimal() && cluster.answered > 0);
        assertEquals(whole.exactObjective(), shared.exactObjective());
    }
}
