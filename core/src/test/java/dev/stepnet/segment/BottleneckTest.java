package dev.stepnet.segment;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import org.junit.jupiter.api.Test;

class BottleneckTest {
    @Test
    void theBoundIsTrueAndWithoutALeastSizeTight() {
        Seeds.repeat(15, "bottleneck", random -> {
            Case problem = Samples.series(random, 50, Loss.max(), true, 1 + random.nextInt(6));
            Series series = Samples.prepare(problem);
            Ledger ledger = Samples.ledger(series);
            Samples.withCrew(
                    crew -> new Bottleneck(series, Segmentation.costs(series, crew.meter()), ledger, crew).run());
            Samples.assertAtMost(ledger.standing().lower(), Samples.optimum(series), problem);
            assertTrue(ledger.isClosed() || problem.minRows() > 1, problem::toString);
        });
    }
}
