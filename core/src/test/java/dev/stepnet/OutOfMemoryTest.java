package dev.stepnet;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Shelf;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stop condition is asked all through a run and on every thread, so it can stand in for a failed allocation. */
class OutOfMemoryTest {
    private static final Case PROBLEM = Case.noisy(new Random(1), 90, 2, Loss.zeroOne(), 3);

    private static Trainer.Builder failing(Case problem, boolean onCaller, int from, int times) {
        Thread caller = Thread.currentThread();
        AtomicInteger asked = new AtomicInteger();
        return problem.trainer().threads(2).stopWhen(() -> {
            if (caller.equals(Thread.currentThread()) == onCaller) {
                int past = asked.getAndIncrement() - from;
                if (past >= 0 && past < times) {
                    throw new OutOfMemoryError();
                }
            }
            return false;
        });
    }

    @Test
    void aJobThatFailsOnceIsDoneAgain() {
        Fit whole = Audit.optimal(PROBLEM);
        for (int from : new int[] {30, 100, 200}) {
            Fit fit = failing(PROBLEM, false, from, 1).build().fit(PROBLEM.dataset());
            assertTrue(fit.isOptimal());
            assertEquals(whole.objective(), fit.objective());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsAStopThatKeepsTheModelAndTheCheckpoint(boolean onCaller) {
        Fit whole = Audit.optimal(PROBLEM);
        for (int from : new int[] {2, 9, 30, 61}) {
            Shelf shelf = new Shelf();
            Fit stopped = failing(PROBLEM, onCaller, from, onCaller ? 1 : Integer.MAX_VALUE)
                    .checkpoint(shelf)
                    .checkpointEvery(Duration.ZERO)
                    .build()
                    .fit(PROBLEM.dataset());
            Audit.assertTruthful(PROBLEM, stopped);
            assertEquals(StopReason.MEMORY, stopped.stoppedBy().orElseThrow());
            assertTrue(stopped.lowerBound() <= whole.objective());

            Fit resumed = PROBLEM.trainer().checkpoint(shelf).build().fit(PROBLEM.dataset());
            assertTrue(resumed.isOptimal());
            assertEquals(List.of(whole.objective(), whole.nodes()), List.of(resumed.objective(), resumed.nodes()));
        }
    }

    @Test
    void aMethodWithoutTasksStopsToo() {
        Case series = Case.noisy(new Random(2), 300, 1, Loss.huber(1), 3);
        Fit stopped = failing(series, true, 5, 1).build().fit(series.dataset());
        Audit.assertTruthful(series, stopped);
        assertEquals(StopReason.MEMORY, stopped.stoppedBy().orElseThrow());
    }
}
