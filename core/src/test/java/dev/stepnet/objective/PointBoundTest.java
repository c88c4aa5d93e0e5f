package dev.stepnet.objective;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stepnet.Fit;
import dev.stepnet.Progress;
import dev.stepnet.loss.Loss;
import dev.stepnet.table.DistinctPoints;
import dev.stepnet.testing.Audit;
import dev.stepnet.testing.Case;
import dev.stepnet.testing.Seeds;
import dev.stepnet.work.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PointBoundTest {
    private static BigFraction bound(Case table) {
        Meter meter = Meter.unlimited();
        Problem problem = Problem.of(table.dataset(), table.modelClass(), meter);
        return PointBound.of(
                problem,
                DistinctPoints.by(problem.table().inputs(), table.rows().size(), meter),
                meter);
    }

    @ParameterizedTest
    @ValueSource(strings = {"squared", "absolute", "max", "zero-one", "huber:0.5", "logistic"})
    void itIsTheLossOfALawForEachPoint(String loss) {
        Seeds.repeat(30, loss, random -> {
            Case drawn = Case.random(random, 24, 2, Loss.parse(loss), true, 64, 64);
            Case table = drawn.withClass(drawn.regressors(), drawn.hasBase(), 1);
            boolean sloping =
                    table.loss().equals(Loss.zeroOne()) && !table.regressors().isEmpty();
            BigFraction own = table.rows().stream()
                    .collect(Collectors.groupingBy(row -> table.inputs().stream()
                            .map(j -> row.x().get(j).doubleValue())
                            .toList()))
                    .values()
                    .stream()
                    .filter(rows -> rows.stream().anyMatch(row -> row.weight().signum() > 0))
                    .map(rows -> Audit.optimal(table.withRows(rows).withWidths().withClass(table.regressors(), true, 1))
                            .exactObjective())
                    .reduce(BigFraction.ZERO, LossFunction.of(table.loss())::combine);
            assertTrue(bound(table).doubleValue() <= own.doubleValue() * (1 + 1e-12), table::toString);
            if (!sloping) {
                assertEquals(own.doubleValue(), bound(table).doubleValue(), 1e-5, table::toString);
                assertEquals(own.doubleValue(), Audit.optimal(table).objective(), 1e-5, table::toString);
            }
        });
    }

    @Test
    void aSearchStartsFromIt() {
        Case table =
                Case.random(new Random(1), 200, 3, Loss.squared(), true, 7, 3).withClass(List.of(), true, 2);
        List<Progress> reports = new ArrayList<>();
        Fit fit = table.trainer()
                .onProgress(reports::add)
                .stopWhen(() -> reports.size() > 1)
                .build()
                .fit(table.dataset());
        assertTrue(bound(table).signum() > 0 && fit.exactLowerBound().compareTo(bound(table)) >= 0);
    }
}
