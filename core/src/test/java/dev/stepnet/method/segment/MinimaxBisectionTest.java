package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import org.junit.jupiter.api.Test;

class MinimaxBisectionTest {
    @Test
    void theBoundIsTrueAndWithoutALeastSizeTight() {
        Seeds.repeat(15, "bottleneck", random -> {
            Case problem = Samples.series(random, 50, Loss.max(), true, 1 + random.nextInt(6));
            Series series = Samples.prepare(problem);
            PathFitter fitter = Samples.fitter(series);
            Samples.withCrew(
                    jobs -> new MinimaxBisection(series, Segmentation.costs(series, jobs.meter()), fitter, jobs).run());
            Samples.assertAtMost(fitter.bounds().lower(), Samples.optimum(series), problem);
            assertTrue(fitter.isClosed() || problem.minRows() > 1, problem::toString);
        });
    }
}
