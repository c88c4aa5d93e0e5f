package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Trainer;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The sparse search's tasks are like any others: threads, checkpoints and clusters change no result. */
class SparseTasksTest {
    record Sparse(Case problem, int limit) {
        Trainer.Builder trainer() {
            return problem.trainer().maxInputs(limit);
        }

        Fit fit(Trainer.Builder trainer) {
            return trainer.build().fit(problem.dataset());
        }
    }

    /** One for each branching. */
    static Stream<Sparse> problems() {
        Random random = new Random(1);
        return Stream.of(
                new Sparse(Case.noisy(random, 200, 8, Loss.zeroOne(), 1), 3),
                new Sparse(Case.noisy(random, 150, 7, Loss.zeroOne(), 3), 1),
                new Sparse(Case.noisy(random, 200, 5, Loss.zeroOne(), 2), 2),
                new Sparse(Case.noisy(random, 150, 7, Loss.squared(), 3), 1),
                new Sparse(Case.noisy(random, 150, 5, Loss.squared(), 1).withClass(List.of(0), true, 5), 2),
                new Sparse(Case.noisy(random, 120, 5, Loss.zeroOne(), 4), 1));
    }

    /**
     * The samples stand for users' files, one for each problem; never make them again. Other counts of nodes would show
     * that a saved path of choices has changed its meaning.
     */
    @ParameterizedTest(name = "{1}")
    @CsvSource({
        "0, matchings, 3288",
        "1, gates, 25722",
        "2, cone-gates, 3843",
        "3, sums, 50331",
        "4, subsets, 2206",
        "5, boxes, 200955"
    })
    void aSampleGoesOnFromWhereItWasSaved(int index, String name, long nodes) throws IOException {
        assertGoesOn(problems().toList().get(index), name, nodes);
    }

    /** So many subsets that promising literals are tried first. The sample was saved during those trials. */
    @Test
    void aSampleAmongPromisingLiteralsGoesOnFromWhereItWasSaved() throws IOException {
        Sparse sparse = new Sparse(Case.noisy(new Random(1), 70, 36, Loss.zeroOne(), 1), 4);
        assertGoesOn(sparse, "promising", 1103064);
    }

    private void assertGoesOn(Sparse sparse, String name, long nodes) throws IOException {
        try (InputStream sample = getClass().getResourceAsStream(name + "-v2.checkpoint")) {
            Fit end = sparse.fit(sparse.trainer().checkpoint(Shelf.holding(sample.readAllBytes())));
            assertTrue(end.isOptimal());
            assertEquals(sparse.fit(sparse.trainer()).exactObjective(), end.exactObjective());
            assertEquals(nodes, end.nodes());
        }
    }

    private static List<Object> result(Fit fit) {
        return List.of(fit.isOptimal(), fit.network().layers(), fit.exactObjective(), fit.nodes());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("problems")
    void aSavedRunEndsAsAWholeOne(Sparse sparse) {
        Shelf all = new Shelf();
        Fit whole = sparse.fit(sparse.trainer().threads(2).checkpoint(all).checkpointEvery(Duration.ZERO));
        assertTrue(whole.isOptimal() && all.saves.size() > 6, () -> all.saves.size() + " saves");
        for (int quarter : new int[] {1, 3}) {
            Shelf one = Shelf.holding(all.saves.get(all.saves.size() * quarter / 4));
            assertEquals(
                    result(whole),
                    result(sparse.fit(sparse.trainer().threads(quarter).checkpoint(one))));
        }
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("problems")
    void aClusterFindsTheSameOptimum(Sparse sparse) {
        FakeCluster cluster = new FakeCluster(new Random(2), 3);
        Fit shared = sparse.fit(sparse.trainer().cluster(() -> cluster));
        assertTrue(shared.isOptimal() && cluster.answered > 0);
        double alone = sparse.fit(sparse.trainer()).objective();
        assertEquals(alone, shared.objective(), 1e-9 * alone);
    }
}
