package dev.stepnet.method.schedule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.StopReason;
import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Shelf;
import dev.stepnet.testing.TiedCase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A ridge and common slopes hold through stops, checkpoints and clusters, although other methods run before the search. */
class TiedTasksTest {
    static Stream<TiedCase> problems() {
        Random random = new Random(1);
        return Stream.of(
                new TiedCase(Case.noisy(random, 90, 4, Loss.squared(), 2), List.of(3), 2.5, 1),
                new TiedCase(Case.noisy(new Random(3), 60, 3, Loss.poisson(), 2), List.of(), 0.5, 1),
                new TiedCase(Case.noisy(random, 60, 3, Loss.logistic(), 2), List.of(), 0.5, 1),
                new TiedCase(
                        Case.noisy(random, 70, 3, Loss.squared(), 1).withClass(List.of(0), true, 5),
                        List.of(1),
                        0.3,
                        0));
    }

    private static List<Object> result(Fit fit) {
        return List.of(fit.isOptimal(), fit.network().layers(), fit.exactObjective(), fit.nodes());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("problems")
    void everyWayOfRunningEndsAtOneOptimum(TiedCase tied) {
        Shelf all = new Shelf();
        Fit whole = tied.audited(tied.trainer().threads(2).checkpoint(all).checkpointEvery(Duration.ZERO));
        assertTrue(whole.isOptimal() && all.saves.size() > 3, () -> all.saves.size() + " saves");

        Shelf half = Shelf.holding(all.saves.get(all.saves.size() * 3 / 4));
        assertEquals(
                result(whole), result(tied.audited(tied.trainer().threads(1).checkpoint(half))));

        FakeCluster cluster = new FakeCluster(new Random(2), 3);
        Fit shared = tied.audited(tied.trainer().cluster(() -> cluster));
        assertTrue(shared.isOptimal() && cluster.answered > 0);
        assertEquals(whole.objective(), shared.objective(), 1e-6 * whole.objective());

        for (int polls : new int[] {0, 3, 30}) {
            AtomicInteger asked = new AtomicInteger();
            Shelf shelf = new Shelf();
            Fit stopped =
                    tied.audited(tied.trainer().checkpoint(shelf).stopWhen(() -> asked.getAndIncrement() >= polls));
            assertTrue(stopped.lowerBound() <= whole.objective());
            Fit resumed = tied.audited(tied.trainer().checkpoint(shelf));
            assertTrue(resumed.isOptimal());
            assertEquals(whole.objective(), resumed.objective(), 1e-6 * whole.objective());
        }
    }

    @Test
    void aWideSumKeepsItsNetworkAndBoundAndSaysThatItHasNoTasks() {
        TiedCase wide = new TiedCase(Case.noisy(new Random(1), 30, 3, Loss.squared(), 17), List.of(2), 0.5, 1);
        Shelf shelf = new Shelf();
        List<String> notices = new ArrayList<>();
        Fit first = wide.audited(wide.trainer().checkpoint(shelf).onNotice(notices::add));
        assertEquals(Optional.of(StopReason.SIZE), first.stoppedBy());
        assertTrue(first.lowerBound() > 0 && notices.get(0).contains("no tasks to save"), notices::toString);

        Fit again = wide.audited(wide.trainer().checkpoint(shelf).stopWhen(() -> true));
        assertEquals(first.objective(), again.objective(), 1e-9 * first.objective());
        assertEquals(first.exactLowerBound(), again.exactLowerBound());
    }
}
