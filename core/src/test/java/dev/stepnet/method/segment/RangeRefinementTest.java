package dev.stepnet.method.segment;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refinement without a heuristic, so that it must find the optimum as well as bound it. */
class RangeRefinementTest {
    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max"})
    void everyRoundLeavesATrueBoundAndTheLastATightOne(String loss) {
        Seeds.repeat(8, loss, random -> {
            Case problem = Samples.series(random, 50, Loss.parse(loss), false, 1 + random.nextInt(5));
            Series series = Samples.prepare(problem);
            PathFitter fitter = Samples.fitter(series);
            Samples.withCrew(jobs ->
                    new RangeRefinement(series, new SolvedCosts(series), null, fitter, jobs).run(Long.MAX_VALUE));
            assertTrue(fitter.isClosed(), problem::toString);
            Samples.assertAtMost(fitter.bounds().lower(), Samples.optimum(series), problem);
        });
    }

    /** Whenever refinement is cut short, the optimum is among the places that it leaves, or above its floor. */
    @Test
    void aSweepOfWhatIsLeftCompletesTheProof() {
        Seeds.repeat(12, "places", random -> {
            Case problem = Samples.series(random, 70, Loss.squared(), false, 2 + random.nextInt(4));
            Series series = Samples.prepare(problem);
            BigFraction optimum = Samples.optimum(series);
            Samples.withCrew(jobs -> {
                Costs costs = SquaredCosts.of(series, jobs.meter());
                PathFitter fitter = Samples.fitter(series);
                RangeRefinement refinement = new RangeRefinement(series, costs, null, fitter, jobs);
                for (int round = 0; round < 40; round++) {
                    refinement.run(1);
                    Sweep sweep = new Sweep(series, costs, refinement.places(), fitter.slack(), jobs);
                    int[] path = sweep.bestPath(series.end(), series.pieces(), series.pieces());
                    double bound = Math.min(refinement.floor(), sweep.lower());
                    Samples.assertAtMost(
                            BigFraction.from(bound).multiply(series.problem().unit()), optimum, problem);
                    double attained = Samples.cost(series, path)
                            .divide(series.problem().unit())
                            .doubleValue();
                    assertTrue(bound
                            >= Math.min(
                                    fitter.cutoff(),
                                    attained * (1 - 1e-13) - 2 * series.pieces() * fitter.slack() - 1e-250));
                }
            });
        });
    }
}
