package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.loss.Loss;
import dev.stepnet.table.RowPartition;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterBoundTest {
    private final Meter meter = Meter.unlimited();

    private double bound(Case table) {
        return ClusterBound.of(
                        Problem.of(table.dataset(), table.modelClass(), meter),
                        table.rows().size(),
                        meter)
                .doubleValue();
    }

    /** Tries every way to deal the rows into so many groups, in whatever order their targets are. */
    private double bestGrouping(Case table, int groups) {
        Problem problem = Problem.of(table.dataset(), table.modelClass(), meter);
        double[] one = new double[1 << table.rows().size()];
        for (int set = 1; set < one.length; set++) {
            int[][] rows = {BitSet.valueOf(new long[] {set}).stream().toArray()};
            one[set] = new ConvexOutput(problem)
                    .lowerBound(CoupledCells.free(problem, new RowPartition(0, List.of(new BitSet()), rows)), meter)
                    .doubleValue();
        }
        double[] best = one.clone();
        for (int more = 1; more < groups; more++) {
            for (int set = one.length - 1; set > 0; set--) {
                for (int part = set; part > 0; part = (part - 1) & set) {
                    double rest = best[set ^ part];
                    best[set] = Math.min(
                            best[set], problem.loss().takesLargest() ? Math.max(one[part], rest) : one[part] + rest);
                }
            }
        }
        return best[one.length - 1];
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "quantile:0.2", "huber:0.3", "max"})
    void itIsTheLossOfTheBestGroups(String loss) {
        Seeds.repeat(8, loss, random -> {
            int narrowest = 1 + random.nextInt(2);
            Case table = Case.random(random, 7, 2, Loss.parse(loss), true, 4, narrowest, 3)
                    .withClass(List.of(), random.nextBoolean(), 1);
            assertEquals(bestGrouping(table, 1 << narrowest), bound(table), 1e-7, table::toString);
        });
    }

    @Test
    void itHoldsWhenTheWorkRunsOut() {
        Case table = Case.noisy(new Random(1), 3000, 1, Loss.squared(), 3, 2);
        Case byTarget = table.withRows(table.rows().stream()
                .map(row -> new Case.Row(List.of(row.y()), row.y(), BigDecimal.ONE))
                .toList());
        double bound = bound(table);
        assertTrue(bound > 0 && bound < Audit.optimal(byTarget.withWidths(3)).objective());
    }

    @Test
    void slopingLawsHaveMoreOutputs() {
        Case table = Case.noisy(new Random(1), 9, 2, Loss.squared(), 4, 1);
        assertEquals(0, bound(table.withClass(List.of(0), true, 1)));
    }

    @Test
    void aWideLayerOnFewRowsIsProvedWithoutItsTrees() {
        Case table = Case.noisy(new Random(1), 8, 2, Loss.squared(), 4, 1);
        Fit fit = Audit.optimal(table);
        assertEquals(bestGrouping(table, 2), fit.objective(), 1e-9);
        assertTrue(fit.nodes() < 20_000, () -> fit.nodes() + " nodes");
    }
}
