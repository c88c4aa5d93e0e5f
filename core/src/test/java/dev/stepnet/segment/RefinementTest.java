package dev.stepnet.segment;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.loss.Loss;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Refinement without a heuristic, so that it must find the optimum as well as bound it. */
class RefinementTest {
    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max"})
    void everyRoundLeavesATrueBoundAndTheLastATightOne(String loss) {
        Seeds.repeat(8, loss, random -> {
            Case problem = Samples.series(random, 50, Loss.parse(loss), false, 1 + random.nextInt(5));
            Series series = Samples.prepare(problem);
            Ledger ledger = Samples.ledger(series);
            Samples.withCrew(
                    crew -> new Refinement(series, new SolvedCosts(series), null, ledger, crew).run(Long.MAX_VALUE));
            assertTrue(ledger.isClosed(), problem::toString);
            Samples.assertAtMost(ledger.standing().lower(), Samples.optimum(series), problem);
        });
    }

    /** Whenever refinement is cut short, the optimum is among the places that it leaves, or above its floor. */
    @Test
    void aSweepOfWhatIsLeftCompletesTheProof() {
        Seeds.repeat(12, "places", random -> {
            Case problem = Samples.series(random, 70, Loss.squared(), false, 2 + random.nextInt(4));
            Series series = Samples.prepare(problem);
            BigFraction optimum = Samples.optimum(series);
            Samples.withCrew(crew -> {
                Costs costs = SquaredCosts.of(series, crew.meter());
                Ledger ledger = Samples.ledger(series);
                Refinement refinement = new Refinement(series, costs, null, ledger, crew);
                for (int round = 0; round < 40; round++) {
                    refinement.run(1);
                    Sweep sweep = new Sweep(series, costs, refinement.places(), ledger.slack(), crew);
                    int[] path = sweep.bestPath(series.end(), series.pieces(), series.pieces());
                    double bound = Math.min(refinement.floor(), sweep.lower());
                    Samples.assertAtMost(
                            BigFraction.from(bound).multiply(series.objective().unit()), optimum, problem);
                    double attained = Samples.cost(series, path)
                            .divide(series.objective().unit())
                            .doubleValue();
                    assertTrue(bound
                            >= Math.min(
                                    ledger.cutoff(),
                                    attained * (1 - 1e-13) - 2 * series.pieces() * ledger.slack() - 1e-250));
                }
            });
        });
    }
}
